//! The formats that rooms and mods are written in, how they are read, and the catalogue that merges a
//! room's mods. Everything is validated here, so that later layers can trust the values.

mod catalogue;
mod diagnostics;
pub(crate) mod ids;
mod input;
mod kinds;
pub(crate) mod layout;
pub mod limits;
mod looks;
pub mod message;
mod mods;
mod patching;
mod placeholders;
mod rooms;
mod schema;
mod scripts;
mod syntax;
mod system;
mod translation;
pub(crate) mod value_error;
mod values;

pub use catalogue::Catalogue;
pub use catalogue::clashes::Clash;
pub use catalogue::inheritance::patched_kind;
pub use catalogue::references::Reference;
pub use catalogue::texts::DataText;
pub use diagnostics::fix::{Fix, quoted, stem};
pub use diagnostics::problem::{
    Problem, Problems, Severity, brief, did_you_mean, nearest, printable,
};
pub use ids::{KindId, ModId, PLAIN_HELP, Referent, is_plain};
pub use input::action::{Action, Key, Pad};
pub use input::bindings::Bindings;
pub use kinds::behaviour::{Behaviour, Death, PatrolPoint, Tactic};
pub use kinds::body::{Body, CameraRig, Control, Pitch, Playable};
pub use kinds::defence::{Absorption, Guard, Reactions};
pub use kinds::handling::{Handling, Role};
pub use kinds::kind::{Kind, Solid, SolidShape};
pub use kinds::landscape::{Terrain, Water};
pub use kinds::mechanism::{Mode, Mover, Staging, Switch, WorkedBy};
pub use kinds::moves::{Blade, Critical, Force, Hit, Leap, Move, Opening, Window};
pub use kinds::progress::{Exit, Spawner};
pub use kinds::projectile::{Projectile, Shot};
pub use kinds::sounds::{Occasion, Soundscape, Voice, Zone, missing_sound, sound_in_words};
pub use layout::Layout;
pub use layout::placement::Placement;
pub use looks::built::{BuiltAssets, Deferred, NamedMotions};
pub use looks::clip::{Clip, Keys, Plays, Trail};
pub use looks::effects::{Emitter, Light, Mist};
pub use looks::look::{BoundModel, Burst, Edge, Look, Moment, Part, Shape};
pub use looks::material::{Material, Surface};
pub use looks::model::{Collider, Mesh, Model, Skin, UV_METRES};
pub use looks::motion::Motion;
pub use looks::nodes::Node;
pub use looks::paint::{OwnPaint, Paint, Sampler, SpecularGlossiness, TextureMap, Wrap};
pub use looks::posing::{Activity, PosedPart};
pub use looks::skeleton::{Bone, Joint, Skeleton, bone_name, words_in};
pub use looks::sockets::Socket;
pub use looks::stairs::steps_of;
pub use message::english;
pub use mods::art_names::folded;
pub use mods::asset::{Asset, SideFile};
pub use mods::dialogue::{Dialogue, Line};
pub use mods::files::{
    ACTIONS_FILE, CODE_FILE, GENERATORS_FILE, MAIN_SCRIPT, MANIFEST_FILE, MATERIALS_FILE, ModFiles,
    PATCHES_FILE, PICTURE_FILE, PREFABS_FILE, SETTINGS_FILE, Summary,
};
pub use mods::generator::Generator;
pub use mods::gltf_outline::GltfOutline;
pub use mods::luau_file::LuauFile;
pub use mods::manifest::{API, ApiVersion, Manifest};
pub use mods::package::Package;
pub use mods::settings::{Choice, Settings};
pub use mods::table::{Cell, Column, Table};
pub use patching::definition::{Definition, Explanation};
pub use patching::edits::{Edit, Verb};
pub use patching::patch::{Patch, Target};
pub use rooms::atmosphere::{Atmosphere, Picture, Stops, ToneMapping};
pub use rooms::entry::Entry;
pub use rooms::room::Room;
pub use schema::{Described, Fallback, Field, Names, Schema, Variant};
pub use scripts::expectation::{Bound, Expectation};
pub use scripts::mod_test::{ModTest, Need};
pub use scripts::script::{Script, Skill, Step};
pub use syntax::source::{Source, ValueRef};
pub use system::disk::{
    check_writable, make_private, read_file, size_in_words, write_file, write_private_file,
};
pub use system::file_bytes::FileBytes;
pub use system::file_lock::FileLock;
pub use system::task::{Task, catch_panic};
pub use translation::language::Language;
pub use translation::translator::{Translations, Translator};
pub use value_error::ValueError;
pub use values::binding::{FromValue, PropertyBinding};
pub use values::color::Color;
pub use values::flags::Flags;
pub use values::heights::{HeightSample, Heights};
pub use values::property::{Form, Literal, Property, Props, Value, find as find_property};
pub use values::quantity::{
    Amount, Coordinate, Degrees, Fraction, Length, Point, Seconds, Size, Tilt, angles_of,
    orientation, stretch_along,
};
pub use values::targets::Targets;
pub use values::version_range::Range;
