//! Making rooms and mods, with no user interface: the room document and its edits, the checks and
//! their fixes, saving and recovery, and the tools for writing a mod.

mod check;
mod checks;
mod document;
mod edits;
mod job;
mod modding;
mod open_room;
mod own_kind;
mod review;
mod reviewer;
mod scene;
mod sculpting;
mod set;
mod stock;
mod storage;
mod text;
mod workbench;

pub use check::{check, check_freshness, check_mod, check_proofs};
pub use document::{Contents, Document, Draft, History, Key, State, Target};
pub use edits::{Sketch, Transform};
pub use job::Job;
pub use modding::{
    Builder, Exported, News, Template, Tested, Verdict, Watcher, check_test_places, check_tests,
    export_room, is_stale, new_mod, pack, test_files, test_one,
};
pub use open_room::{OpenRoom, Outside};
pub use review::{Finding, Remedy, Review, review};
pub use reviewer::Reviewer;
pub use scene::{Icon, Reach, Scene, Thing, box_corners, figure_of};
pub use sculpting::{Brush, Dab};
pub use set::set_in_file;
pub use stock::Stock;
pub use storage::{Backup, Backups, Keeper, Leftover};
pub use text::notation;
pub use workbench::{Revision, Workbench};
