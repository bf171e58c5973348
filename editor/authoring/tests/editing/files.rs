//! Nothing is lost: saves, backups, others' changes, and work left by an editor that is gone.

use std::fs;
use std::path::{Path, PathBuf};

use authoring::{Backups, DiskChange, OpenRoom, RecoveryWriter, UnsavedWork};
use library::Home;

use crate::*;

struct Folder {
    root: tempfile::TempDir,
    home: Home,
    path: PathBuf,
    room: OpenRoom,
}

impl Folder {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().canonicalize().unwrap().join("duel.ron");
        fs::write(&path, DUEL).unwrap();
        let (home, room) = (
            Home::within(&root.path().join("home")),
            OpenRoom::open(&path, STOCK.clone()).unwrap(),
        );
        Self {
            root,
            home,
            path,
            room,
        }
    }

    fn nudge(&mut self) {
        let left = self.room.bench.find("left");
        self.room
            .bench
            .step(|draft| draft.transform(&[left], Transform::Move(Vec3::Z)));
    }

    fn save(&mut self) -> Result<Option<Problem>, Problem> {
        self.room.save_as(&self.path, Some(&self.home))
    }

    fn on_disk(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn backups(&self) -> Vec<String> {
        let all = Backups::of(&self.path, &self.home).list();
        all.iter()
            .map(|backup| fs::read_to_string(&backup.path).unwrap())
            .collect()
    }
}

#[test]
fn a_room_is_unsaved_exactly_while_it_differs_from_its_last_save() {
    let mut folder = Folder::new();
    let mut states = vec![folder.room.is_unsaved()];
    let acts: [fn(&mut Folder); 5] = [
        Folder::nudge,
        |f| _ = f.save(),
        |f| f.room.bench.undo(),
        |f| f.room.bench.redo(),
        |f| {
            f.room.bench.undo();
            f.nudge();
        },
    ];
    for act in acts {
        act(&mut folder);
        states.push(folder.room.is_unsaved());
    }
    assert_eq!(states, [false, true, false, true, false, true]);
}

#[test]
fn the_last_twenty_versions_are_kept_newest_first() {
    let (mut folder, mut versions) = (Folder::new(), Vec::new());
    for _ in 0..23 {
        versions.insert(0, folder.on_disk());
        folder.nudge();
        assert!(folder.save().unwrap().is_none() && folder.save().unwrap().is_none());
    }
    assert_eq!(folder.backups(), versions[..20]);
    assert_eq!(
        fs::read_dir(folder.root.path()).unwrap().count(),
        2,
        "only the room and the home"
    );
}

#[test]
fn a_failed_save_says_why_and_leaves_the_file_whole_and_the_room_unsaved() {
    let mut folder = Folder::new();
    folder.nudge();
    let mut permissions = fs::metadata(&folder.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&folder.path, permissions).unwrap();
    assert!(folder.save().unwrap_err().message.contains("read-only"));
    for path in [
        folder.root.path().into(),
        folder.path.join("under-a-file.ron"),
        PathBuf::from("no/such/folder.ron"),
    ] {
        assert!(
            folder
                .room
                .save_as(&path, Some(&folder.home))
                .unwrap_err()
                .message
                .contains("can't save")
        );
    }
    assert!(folder.room.is_unsaved());
    assert_eq!(
        (folder.on_disk().as_str(), folder.room.path()),
        (DUEL, Some(&*folder.path))
    );
}

#[test]
fn a_failed_backup_is_a_warning_and_the_work_is_saved() {
    let mut folder = Folder::new();
    fs::write(folder.root.path().join("home"), "in the way").unwrap();
    folder.nudge();
    assert!(
        folder
            .save()
            .unwrap()
            .unwrap()
            .message
            .contains("its backup failed")
    );
    assert_eq!(folder.on_disk(), folder.room.bench.text());
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_changes_the_room_and_keeps_the_link() {
    let mut folder = Folder::new();
    let link = folder.root.path().join("link.ron");
    std::os::unix::fs::symlink(&folder.path, &link).unwrap();
    folder.nudge();
    folder.room.save_as(&link, None).unwrap();
    assert!(link.is_symlink() && folder.on_disk() == folder.room.bench.text());
}

#[test]
fn a_change_on_disk_reloads_keeping_the_selection_and_can_be_undone() {
    let mut folder = Folder::new();
    folder.room.bench.select([folder.room.bench.find("left")]);
    fs::write(&folder.path, DUEL.replace("-3.6", "-12.5")).unwrap();
    assert!(matches!(
        folder.room.look_outside(false),
        DiskChange::Reloaded
    ));
    assert!(matches!(
        folder.room.look_outside(true),
        DiskChange::Nothing
    ));
    assert_eq!(
        folder.room.bench.selected_things().next().unwrap().at.x,
        -12.5
    );
    assert!(!folder.room.is_unsaved());
    folder.room.bench.undo();
    assert_eq!(
        (folder.room.bench.text().as_str(), folder.room.is_unsaved()),
        (DUEL, true)
    );
}

#[test]
fn a_change_on_disk_never_replaces_unsaved_edits_and_is_backed_up_if_overruled() {
    let mut folder = Folder::new();
    folder.nudge();
    let (mine, theirs) = (folder.room.bench.text(), DUEL.replace("Duel", "Theirs"));
    fs::write(&folder.path, &theirs).unwrap();
    let DiskChange::Conflict(bytes) = folder.room.look_outside(false) else {
        panic!()
    };
    folder.room.overrule(&bytes);
    assert!(matches!(
        folder.room.look_outside(true),
        DiskChange::Nothing
    ));
    folder.save().unwrap();
    assert_eq!((folder.on_disk(), folder.backups()), (mine, vec![theirs]));
}

#[test]
fn a_file_that_breaks_or_goes_leaves_the_room_as_it_was() {
    let mut folder = Folder::new();
    fs::write(&folder.path, &DUEL[..90]).unwrap();
    let DiskChange::Lost(problem) = folder.room.look_outside(false) else {
        panic!()
    };
    assert!(problem.position().unwrap().0.ends_with("duel.ron"));
    assert!(
        folder.room.is_unsaved(),
        "the editor has the only whole copy"
    );
    assert!(
        matches!(folder.room.look_outside(true), DiskChange::Conflict(_)),
        "a save asks first"
    );
    fs::write(&folder.path, DUEL.replace("Duel", "Mended")).unwrap();
    assert!(matches!(
        folder.room.look_outside(false),
        DiskChange::Reloaded
    ));

    fs::remove_file(&folder.path).unwrap();
    assert!(matches!(
        folder.room.look_outside(false),
        DiskChange::Lost(_)
    ));
    assert!(folder.room.is_unsaved() && folder.room.bench.text().contains("Mended"));
}

#[test]
fn a_built_in_room_opens_as_a_copy_with_no_file() {
    let room = OpenRoom::open(Path::new("base:first-room"), STOCK.clone()).unwrap();
    assert_eq!(
        (room.path(), room.file_name().as_str()),
        (None, "first-room.ron")
    );
    assert_eq!(
        room.bench.text(),
        include_str!("../../../../mods/base/rooms/first-room.ron")
    );
}

#[test]
fn unsaved_work_is_offered_only_once_its_editor_is_gone() {
    let mut folder = Folder::new();
    folder.nudge();
    let mut recovery_writer = RecoveryWriter::new(&folder.home);
    let contents = folder.room.bench.document().contents().clone();
    recovery_writer.keep(move || contents.text(), folder.room.path());
    let is_kept = |entry: fs::DirEntry| {
        entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "ron")
    };
    while !fs::read_dir(folder.home.data.join("recovery"))
        .is_ok_and(|all| all.flatten().any(is_kept))
    {
        assert!(recovery_writer.failure().is_none());
        std::thread::yield_now();
    }
    assert_eq!(UnsavedWork::find_all(&folder.home).len(), 0);
    drop(recovery_writer);

    let leftover = UnsavedWork::find_all(&folder.home).pop().unwrap();
    let mut recovered = OpenRoom::recover(&leftover, STOCK.clone()).unwrap();
    assert_eq!(
        (recovered.bench.text(), recovered.path()),
        (folder.room.bench.text(), folder.room.path())
    );
    assert!(recovered.is_unsaved() && folder.on_disk() == DUEL);
    recovered.bench.undo();
    assert_eq!(recovered.bench.text(), DUEL);
    leftover.retire(&folder.home).unwrap();
    assert_eq!(UnsavedWork::find_all(&folder.home).len(), 0);
    assert_eq!(folder.backups(), [folder.room.bench.text()]);
}
