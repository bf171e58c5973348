//! A mod as the editor's project: new, rename, duplicate and delete, with their undo.

use std::collections::BTreeMap;
use std::path::PathBuf;

use authoring::{DiskChange, FilePlan, Item, Loaded, Project, Sort, Verdict, room_map};
use library::Home;

use super::*;

pub const MANIFEST: &str =
    r#"(id: "den", name: "Den", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#;

const DEN: [(&str, &str); 8] = [
    (
        "kinds/rat.ron",
        "// A rat.\r\n(\r\n    like: \"base:ghoul\",\r\n    name: \"Rat\",\r\n    props: { \"drops\": \"cheese\" },\r\n)\r\n",
    ),
    (
        "kinds/cheese.ron",
        r#"(name: "Cheese", look: (parts: [(shape: Box(1, 1, 1), material: "rind")]))"#,
    ),
    ("materials.ron", r##"{ "rind": (color: "#ffcc00") }"##),
    (
        "rooms/hall.ron",
        r#"(format: 1, name: "Hall", mods: { "base": "1", "den": "1" }, objects: [
            (id: "start", kind: "base:start", at: (0, 0, 0)),
            (id: "rat", kind: "den:rat", at: (0, 0, -30)), // the rat
            (id: "way", kind: "base:exit", at: (5, 0, 0), props: { "to": "cellar" }),
        ])"#,
    ),
    (
        "rooms/cellar.ron",
        r#"(format: 1, name: "Cellar", mods: { "base": "1" }, objects: [
            (id: "start", kind: "base:start", at: (0, 0, 0)),
            (id: "out", kind: "base:exit", at: (5, 0, 0)),
        ])"#,
    ),
    (
        "main.luau",
        "local nf = require(\"@nightfalls\")\nreturn { start = function()\n\tnf.run.publish(\"rats\", #nf.objects.of_kind(\"rat\"))\nend }\n",
    ),
    (
        "tests/one-rat.ron",
        r#"(room: "den:hall", script: [Expect(Value("den:rats", Is(1)))])"#,
    ),
    ("README.md", "A rat lives here."),
];

/// The mod `den`, open, in a folder that has room for other files beside it.
pub struct Studio {
    pub top: tempfile::TempDir,
    pub project: Project,
}

impl Studio {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let top = tempfile::tempdir().unwrap();
        for (path, text) in [("mod.ron", MANIFEST)].iter().chain(files) {
            write(top.path().join("den").join(path), text);
        }
        let home = Home::within(&top.path().join("home"));
        let project = Project::open(&top.path().join("den"), Some(&home)).unwrap();
        Self { top, project }
    }

    pub fn loaded(&self) -> Loaded {
        let loader = self.project.loader(&STOCK.library, &Loaded::default());
        loader.load(&SANDBOX)
    }

    pub fn try_step<T>(
        &mut self,
        make: impl FnOnce(&mut FilePlan, &Loaded) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut plan = self.project.plan();
        let made = make(&mut plan, &self.loaded())?;
        self.project.carry_out("Step", plan).map(|_| made)
    }

    /// The mod must have no problem afterwards.
    #[track_caller]
    pub fn step<T>(
        &mut self,
        make: impl FnOnce(&mut FilePlan, &Loaded) -> Result<T, Problem>,
    ) -> T {
        let made = self.try_step(make).unwrap();
        let problems = self.loaded().problems;
        assert_eq!(
            Vec::from_iter(problems.iter().map(ToString::to_string)),
            [""; 0]
        );
        made
    }

    #[track_caller]
    pub fn item(&self, sort: Sort, name: &str) -> Item {
        let mut items = self.loaded().items.into_iter();
        items
            .find(|item| item.sort == sort && item.name == name)
            .unwrap()
    }

    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let all = walkdir::WalkDir::new(self.project.folder())
            .into_iter()
            .flatten();
        let read = |entry: walkdir::DirEntry| {
            let path = library::path_within(self.project.folder(), entry.path());
            Some((path, std::fs::read(entry.path()).ok()?))
        };
        all.filter_map(read).collect()
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.project.folder().join(path)).unwrap()
    }

    fn verdicts(&self) -> Vec<Verdict> {
        let sandbox = Sandbox::new(None).unwrap().into();
        let report = (self.project.verifier(&STOCK.library, &sandbox)).test(&Default::default());
        assert_eq!(
            report.problems.count(content::Severity::Error),
            0,
            "{}",
            report.problems.first()
        );
        report
            .tests
            .into_iter()
            .map(|(_, tested)| tested.verdict)
            .collect()
    }
}

pub fn write(file: PathBuf, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(file, bytes).unwrap();
}

#[test]
fn every_sort_of_new_item_and_its_copy_load_with_no_problem_and_undo_takes_them_all_away() {
    use Sort::*;
    let mut studio = Studio::with(&[]);
    let before = studio.files();
    for sort in [
        Room, Kind, Dialogue, Table, Test, Script, Material, Generator,
    ] {
        let item = studio.step(|plan, loaded| plan.create(sort, "Black \"Rat\"", loaded));
        assert_eq!(item, studio.item(sort, "black-rat"));
        let copy = studio.step(|plan, loaded| plan.duplicate(&item, loaded));
        assert_eq!(copy, studio.item(sort, "black-rat-2"));
        let again = studio.try_step(|plan, loaded| plan.create(sort, "black-rat", loaded));
        assert!(again.unwrap_err().message.contains("there is already"));
    }
    studio.step(|plan, loaded| plan.create(Script, "main", loaded));
    studio.step(|plan, loaded| plan.patch(&"works:lever".parse().unwrap(), loaded));
    assert!(studio.read("mod.ron").contains(r#""works": "2"#));
    let after = studio.files();
    (0..18).for_each(|_| studio.project.undo().unwrap());
    assert_eq!(studio.files(), before);
    (0..18).for_each(|_| studio.project.redo().unwrap());
    assert_eq!(studio.files(), after);
}

#[test]
fn a_rename_reaches_rooms_kinds_scripts_and_tests_and_leaves_the_rest_of_their_text() {
    let mut studio = Studio::with(&DEN);
    let before = studio.files();
    for (sort, old, new) in [
        (Sort::Kind, "rat", "Giant rat"),
        (Sort::Kind, "cheese", "brie"),
        (Sort::Material, "rind", "wax"),
        (Sort::Room, "cellar", "vault"),
        (Sort::Room, "hall", "lobby"),
    ] {
        let item = studio.item(sort, old);
        studio.step(|plan, loaded| plan.rename(&item, new, loaded));
    }
    assert_eq!(
        studio.read("kinds/giant-rat.ron"),
        "// A rat.\r\n(\r\n    like: \"base:ghoul\",\r\n    name: \"Rat\",\r\n    props: { \"drops\": \"brie\" },\r\n    was: [\"rat\"],\r\n)\r\n"
    );
    let hall = DEN[3]
        .1
        .replace("den:rat", "den:giant-rat")
        .replace("cellar", "vault");
    assert_eq!(studio.read("rooms/lobby.ron"), hall);
    assert!(studio.read("kinds/brie.ron").contains(r#"material: "wax""#));
    assert!(
        studio
            .read("main.luau")
            .contains(r#"publish("rats", #nf.objects.of_kind("giant-rat"))"#)
    );
    assert_eq!(studio.verdicts(), [Verdict::Passed]);

    let loaded = studio.loaded();
    let (package, mods) = loaded.whole().unwrap();
    let map = room_map(package, &mods.catalogue);
    assert_eq!(
        Vec::from_iter(
            map.iter()
                .map(|room| (&*room.id, room.exits[0].1.as_deref()))
        ),
        [("den:lobby", Some("den:vault")), ("den:vault", None)]
    );
    (0..5).for_each(|_| studio.project.undo().unwrap());
    assert_eq!(studio.files(), before);
}

#[test]
fn a_rename_is_refused_whole_while_a_file_that_it_might_reach_cannot_be_read() {
    let mut studio = Studio::with(&DEN);
    write(studio.project.folder().join("kinds/torn.ron"), "(name: ");
    let (before, rat) = (studio.files(), studio.item(Sort::Kind, "rat"));
    let refusal = studio.try_step(|plan, loaded| plan.rename(&rat, "mouse", loaded));
    assert!(
        refusal
            .unwrap_err()
            .message
            .contains("`kinds/torn.ron` can't be read")
    );
    assert_eq!(studio.files(), before);
}

#[test]
fn a_delete_is_undone_unless_that_would_replace_a_file_that_has_been_written_since() {
    let mut studio = Studio::with(&DEN);
    let (before, cellar) = (studio.files(), studio.item(Sort::Room, "cellar"));
    studio
        .try_step(|plan, loaded| plan.delete(&cellar, loaded))
        .unwrap();
    assert!(!studio.files().contains_key("rooms/cellar.ron"));
    studio.project.undo().unwrap();
    assert_eq!(studio.files(), before);

    studio.project.redo().unwrap();
    write(studio.project.folder().join("rooms/cellar.ron"), "new work");
    assert!(
        studio
            .project
            .undo()
            .unwrap_err()
            .message
            .contains("would be lost")
    );
    assert_eq!(studio.read("rooms/cellar.ron"), "new work");
}

#[test]
fn a_file_follows_the_disk_until_it_has_edits_and_a_save_never_replaces_what_it_has_not_seen() {
    let mut studio = Studio::with(&DEN);
    let path = studio.project.folder().join("README.md");
    let file = studio.project.open_file("README.md").unwrap();
    write(path.clone(), "Two rats live here.");
    assert!(matches!(file.look_outside(), DiskChange::Reloaded));
    assert_eq!(
        (file.text(), file.is_unsaved()),
        ("Two rats live here.", false)
    );

    file.replace("Typing", "Mine".into()).unwrap();
    write(path.clone(), "Theirs");
    assert!(matches!(file.look_outside(), DiskChange::Conflict(_)));
    assert_eq!(file.save().unwrap().unwrap_err(), b"Theirs");
    file.overrule(b"Theirs");
    file.save().unwrap().unwrap();
    assert_eq!(studio.read("README.md"), "Mine");
    let backups =
        authoring::Backups::of(&path, &Home::within(&studio.top.path().join("home"))).list();
    assert_eq!(std::fs::read(&backups[0].path).unwrap(), b"Theirs");
}

#[test]
fn a_shared_prefab_that_is_edited_in_one_room_changes_in_the_others() {
    let room = |radius: u32| {
        format!(
            r#"(format: 1, name: "Room", mods: {{ "base": "1" }},
                prefabs: {{ "lamp": [(id: "light", kind: "base:light", at: (0, {radius}, 0))] }},
                objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), (id: "lamp", prefab: "lamp", at: (1, 0, 1))])"#
        )
    };
    let mut studio = Studio::with(&[("rooms/one.ron", &room(2)), ("rooms/two.ron", &room(2))]);
    studio.step(|plan, loaded| plan.share_prefab("rooms/one.ron", "lamp", loaded));
    write(studio.project.folder().join("rooms/one.ron"), room(7));
    studio.step(|plan, loaded| plan.spread_prefabs("rooms/one.ron", loaded));
    assert_eq!(studio.read("rooms/two.ron"), room(7));
    assert!(studio.read("prefabs.ron").contains("at: (0, 7, 0)"));
}

#[test]
fn the_manifests_first_room_follows_a_rename() {
    let mut studio = Studio::with(&DEN);
    let manifest = r#"(id: "den", name: "Den", version: "1.0.0", api: "1.1", depends: { "base": "1" }, first_room: "hall")"#;
    std::fs::write(studio.project.folder().join("mod.ron"), manifest).unwrap();
    let item = studio.item(Sort::Room, "hall");
    studio.step(|plan, loaded| plan.rename(&item, "lobby", loaded));
    assert_eq!(studio.read("mod.ron"), manifest.replace("hall", "lobby"));
}
