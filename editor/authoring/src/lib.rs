//! Making rooms and mods, with no user interface: the room document and its edits, the checks and
//! their fixes, saving and recovery, and the tools for writing a mod.

pub(crate) mod available_mods;
mod building;
mod checks;
mod document;
mod edits;
mod forms;
mod generating;
mod job;
pub mod luau;
mod modding;
pub(crate) mod open_room;
mod project;
mod scene;
mod storage;
mod text;
pub(crate) mod workbench;

pub use available_mods::AvailableMods;
pub use building::{Opening, Paint, Plan, Shell, Side};
pub use checks::files::{check, check_freshness, check_mod, check_proofs};
pub use checks::review::{Finding, ProposedFix, Review, review};
pub use checks::reviewer::Reviewer;
pub use document::{Contents, Document, Draft, History, Key, State, Target};
pub use edits::command_line::set_in_file;
pub use edits::own_kind::KindRecipe;
pub use edits::sculpting::{Brush, Dab};
pub use edits::{Sketch, Transform};
pub use forms::{Difference, FormEdit, FormView, Segment, ValuePath, entries, variant_of};
pub use generating::Generation;
pub use job::Job;
pub use modding::{
    Builder, Exported, GAME_TEMPLATE, NEW_KEY, RecordedTest, Template, Tested, Verdict, WatchEvent,
    Watcher, check_test_places, check_tests, export_room, game_template, is_stale, mod_template,
    new_mod, pack, publish_zip, test_files, test_one,
};
pub use open_room::{DiskChange, OpenRoom};
pub use project::{
    Casting, FilePlan, Item, Loaded, Loader, MappedRoom, Part, Project, Sort, TestReport, TextFile,
    Verifier, foes_to_copy, room_map, usual_player,
};
pub use scene::{
    Icon, Link, Reach, Scene, SceneObject, SnapBox, box_corners, corners_of, figure_of,
};
pub use storage::{Backup, Backups, RecoveryWriter, UnsavedWork};
pub use text::notation;
pub use workbench::{Revision, Workbench};
