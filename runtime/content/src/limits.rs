//! How large content may be. Past a limit, a file is refused before any work is spent on it.

/// Bytes in one RON file.
pub const TEXT_BYTES: u64 = 16 << 20;
/// Commas in one RON file, and opening brackets. They stand in for its values, each of which costs
/// about a kilobyte while the file is being read.
pub const COMMAS: usize = 1_000_000;
/// Both together in all of a mod's RON files, less its rooms, which are read one at a time.
pub const MOD_VALUES: usize = 4_000_000;
/// Bytes in a mod's `mod.wasm`, and in one function there. Compilation has no budget of its own, so
/// these bound it.
pub const CODE_BYTES: u64 = 16 << 20;
pub const FUNCTION_BYTES: usize = 1 << 20;
/// A kind's properties, moves and clips; a table's columns; a mod's damage types.
pub const DECLARED: usize = 256;
/// Bytes in an object's id.
pub const ID_BYTES: usize = 256;
/// Bytes in the properties of a room's objects. One that sets any has a copy of them all.
pub const ROOM_PROPERTY_BYTES: usize = 512 << 20;
/// Bytes in the files of the kinds that others are `like`, once for each that is.
pub const VARIANT_BYTES: usize = 32 << 20;
/// Bytes in one of a mod's scripts, and in them all.
pub const LUAU_BYTES: u64 = 1 << 20;
pub const MOD_LUAU_BYTES: usize = 4 << 20;
/// Values that are looked at to merge all the patches of a room's mods.
pub const PATCH_STEPS: usize = 20_000_000;
/// Levels within a definition at which a patch can change it.
pub const PATCH_DEPTH: usize = 60;
/// Bones times frames in all of a room's clips, once for each model that plays one.
pub const FITTED_JOINTS: usize = 16_000_000;
/// Objects in a room, counting each part of each copy of a prefab.
pub const OBJECTS: usize = 50_000;
/// Objects in one prefab.
pub const PREFAB_PARTS: usize = 500;
/// Parts in one kind's look.
pub const PARTS: usize = 1_000;
/// Input actions among a room's mods: each is one bit of an input.
pub const ACTIONS: usize = 64;
/// Metres from the origin along any axis. Here an `f32` still resolves a millimetre.
pub const METRES: f32 = 10_000.0;
/// Any other number.
pub const NUMBER: f32 = 1e9;
/// Metres a second at which a body is steered or pushed, along any axis.
pub const SPEED: f32 = 100.0;

/// Seconds in a script, a run or any other duration: one day.
pub const SECONDS: f32 = 86_400.0;
/// Bytes in one sound file.
pub const SOUND_BYTES: u64 = 128 << 20;
/// Seconds in one sound that is held in memory. A file that is longer is decoded as it plays.
pub const SOUND_SECONDS: u32 = 120;

/// Seconds in one that is decoded as it plays.
pub const STREAM_SECONDS: u32 = 3600;

/// Triangles in the copies that a room's kinds make of models, to pick or hide their nodes.
pub const PICKED_TRIANGLES: usize = 3_000_000;
/// Bytes in all the files that the game reads from one mod.
pub const MOD_BYTES: u64 = 256 << 20;
/// Entries in a mod's zip.
pub const ZIP_ENTRIES: usize = 10_000;
/// Solids in one kind, and in all the objects of a room.
pub const SOLIDS: usize = 64;
pub const ROOM_SOLIDS: usize = 200_000;
/// Solids in one kind, counting each of its models' colliders.
pub const EXPANDED_SOLIDS: usize = 2_000;
/// Hits and shots in one move.
pub const BLOWS: usize = 32;
/// Bytes in the name of a move or a team, which go with every hit and shot.
pub const NAME_BYTES: usize = 64;
/// Bytes in a mod's picture.
pub const PICTURE_BYTES: u64 = 2 << 20;

/// Bytes in the replay that proves one of a mod's rooms.
pub const PROOF_BYTES: u64 = 16 << 20;

/// Bytes in any other replay, in a save, and in any one part of either once it is unpacked.
pub const RECORD_BYTES: u64 = 256 << 20;

/// Values and fields' names in one such part.
pub const RECORD_VALUES: usize = 20_000_000;

/// Seconds in a replay: one week.
pub const REPLAY_SECONDS: f32 = 7.0 * SECONDS;

/// Sounds that one kind makes.
pub const VOICES: usize = 32;

/// Corners and triangles of a model's collider that count as one more solid.
pub const DETAIL_PER_SOLID: usize = 32;

/// Bytes in one glTF file, and in one texture's picture.
pub const MODEL_BYTES: u64 = 64 << 20;
/// Rows in one table.
pub const ROWS: usize = 10_000;

/// Heights along one side of a terrain.
pub const TERRAIN_POSTS: usize = 257;

/// Terrains in a room, and bodies of water. Every step of every body looks at each.
pub const TERRAINS: usize = 64;
pub const WATERS: usize = 256;

/// Bytes in any one text that a player is shown, or that a property holds.
pub const LINE_BYTES: usize = 1024;
/// Bytes in one once it is translated, and has its arguments in it.
pub const TRANSLATION_BYTES: usize = 4 * LINE_BYTES;
