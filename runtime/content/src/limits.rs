//! How large content may be. Past a limit, a file is refused before any work is spent on it.

/// Bytes in one RON file.
pub const TEXT_BYTES: u64 = 16 << 20;
/// Commas in one RON file. They stand in for its values, each of which costs about a kilobyte
/// while the file is being read.
pub const COMMAS: usize = 1_000_000;
/// Bytes in a mod's `mod.wasm`. Compilation has no budget of its own, so this bounds it.
pub const CODE_BYTES: u64 = 16 << 20;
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
/// Seconds in a script, a run or any other duration: one day.
pub const SECONDS: f32 = 86_400.0;
/// Bytes in one sound file.
pub const SOUND_BYTES: u64 = 16 << 20;
/// Seconds in one sound.
pub const SOUND_SECONDS: u32 = 120;
/// Bytes in all the files that the game reads from one mod.
pub const MOD_BYTES: u64 = 256 << 20;
/// Entries in a mod's zip.
pub const ZIP_ENTRIES: usize = 10_000;
/// Solids in one kind, and in all the objects of a room.
pub const SOLIDS: usize = 64;
pub const ROOM_SOLIDS: usize = 200_000;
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

/// Bytes in any one text that a player is shown.
pub const LINE_BYTES: usize = 1024;
