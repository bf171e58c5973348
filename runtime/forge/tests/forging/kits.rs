//! Files as their makers publish them, and the kinds that they are.

use crate::*;

fn names(paths: &[&str]) -> Vec<String> {
    let files = Vec::from_iter(paths.iter().map(|path| (*path, Gltf::cube().glb())));
    package(&files)
        .kind_ids()
        .map(|id| id.name().into())
        .collect()
}

#[test]
fn a_models_name_is_its_path_in_small_letters_with_dashes_and_no_endings() {
    for (path, name) in [
        ("models/Dungeon/Wall A.gltf.glb", "dungeon-wall-a"),
        (
            "Models/GLB format/(old) wall_2.v3.GLB",
            "glb-format-old-wall_2-v3",
        ),
        ("models/con.glb", "con"),
        ("models/Caf\u{e9} table.glb", "caf-table"),
        ("models/Cafe\u{301} table.glb", "caf-table"),
    ] {
        assert_eq!(names(&[path]), [name]);
    }
    let long = "long-".repeat(20) + "wall";
    assert_eq!(names(&[&format!("models/{long}.glb")]), [long]);
}

#[test]
fn a_name_with_no_ascii_in_it_is_stable_and_unlike_its_neighbours() {
    let both = names(&["models/kit/岩.glb", "models/kit/樹.glb"]);
    assert!(both.len() == 2 && both.iter().all(|name| name.starts_with("kit-")));
    assert!(both.contains(&names(&["models/Kit/岩.gltf"])[0]));
    assert!(
        format!("toy:{}", names(&["models/Стена.glb"])[0])
            .parse::<content::KindId>()
            .is_ok()
    );
}

#[test]
fn two_files_that_come_to_one_name_are_an_error_that_names_both() {
    let problems = &mut Problems::default();
    let files = [
        ("mod.ron", MANIFEST),
        ("models/Wall A.glb", ""),
        ("models/wall/a.gltf", ""),
    ];
    Package::read(ModFiles::of("toy", files).unwrap(), problems);
    assert!(
        said(problems).contains(
            "`toy/models/wall/a.gltf` and `toy/models/Wall A.glb` are both called `wall-a`"
        )
    );
    let refusal =
        ModFiles::of("toy", [("sounds/Hit.wav", ""), ("sounds/hit.WAV", "")]).unwrap_err();
    assert!(
        refusal
            .message
            .contains("`toy/sounds/Hit.wav` and `toy/sounds/hit.WAV`")
    );
}

#[test]
fn a_mod_for_api_1_0_keeps_the_sound_that_it_had_beside_an_mp3() {
    let (manifest, problems) = (MANIFEST.replace("1.1", "1.0"), &mut Problems::default());
    let files = [
        ("mod.ron", &*manifest),
        ("sounds/theme.mp3", ""),
        ("sounds/theme.ogg", ""),
    ];
    let package = Package::read(ModFiles::of("toy", files).unwrap(), problems).unwrap();
    assert_eq!(
        (said(problems), &*package.sounds["theme"].path),
        (String::new(), "toy/sounds/theme.ogg")
    );
}

#[test]
fn side_files_are_found_however_their_names_are_written() {
    let cube = Gltf::cube().textured(r"..\Textures\Color%20Map.png");
    let model = model(&[
        ("models/a.gltf", cube.beside("./Data/A.bin")),
        ("models/data/a.BIN", cube.bin),
        ("textures/color map.PNG", png(&[[1, 2, 3, 255]])),
    ]);
    assert_eq!(
        (model.triangles(), &*model.pictures[0]),
        (12, &*png(&[[1, 2, 3, 255]]))
    );
}

#[test]
fn a_side_file_that_is_missing_or_outside_the_mod_is_an_error_that_names_it() {
    for (uri, fault) in [
        ("skin.png", "missing from the mod"),
        ("../../skin.png", "outside the mod"),
        ("..%2F..%2Fskin.png", "outside the mod"),
        ("/home/skin.png", "outside the mod"),
        (r"C:\Art\skin.png", "outside the mod"),
        ("https://example.org/skin.png", "outside the mod"),
        ("../.git/config", "outside the mod"),
    ] {
        let found = said(&made(&[("models/a.glb", Gltf::cube().textured(uri).glb())]).problems);
        assert!(
            found.contains(&format!("`images[0]` is in `{uri}`, which is {fault}")),
            "{found}"
        );
    }
}

#[test]
fn an_edit_of_a_side_file_builds_its_model_again() {
    let cache = tempfile::tempdir().unwrap();
    let size = |top: f32| {
        let file = Gltf::of(&[(Vec3::ZERO, Vec3::splat(top))]);
        let package = package(&[
            ("models/a.gltf", file.beside("a.bin")),
            ("models/a.bin", file.bin),
        ]);
        Forge::new(Some(cache.path().into())).everything(&package)[0].figures()
    };
    assert!(size(1.0).starts_with("1.00 ×") && size(2.0).starts_with("2.00 ×"));
}

#[test]
fn a_model_is_a_solid_kind_of_its_true_size_that_keeps_its_origin() {
    let wall = Gltf::of(&[(vec3(0.0, 0.0, -0.5), vec3(4.0, 3.0, 0.5))]).glb();
    let (catalogue, _) = with_assets(&[("models/Big Wall.glb", wall)]);
    let kind = catalogue.find("toy:big-wall").unwrap();
    assert_eq!(
        (&*kind.name, kind.size.0, kind.solids.len()),
        ("Big wall", vec3(4.0, 3.0, 1.0), 1)
    );
    let (low, high) = kind.look.bounds(&kind.defaults).unwrap();
    assert_at(low, vec3(-4.0, 0.0, -0.5), 1e-4);
    assert_at(high, vec3(0.0, 3.0, 0.5), 1e-4);
}

#[test]
fn a_kinds_file_or_an_old_name_takes_the_place_of_a_models_own_kind() {
    let files = [
        ("models/a.glb", Gltf::cube().glb()),
        ("models/b.glb", Gltf::cube().glb()),
        ("kinds/a.ron", r#"(name: "Written", was: ["b"])"#.into()),
    ];
    let (catalogue, _) = with_assets(&files);
    assert_eq!(
        ["toy:a", "toy:b"].map(|id| &*catalogue.find(id).unwrap().name),
        ["Written"; 2]
    );
}

#[test]
fn a_models_kind_can_be_patched_and_another_can_be_like_it() {
    let files = [
        (
            "models/wall.glb",
            Gltf::of(&[(Vec3::ZERO, vec3(4.0, 3.0, 1.0))]).glb(),
        ),
        ("patches.ron", r#"[(kind: "wall", tags: ["stone"])]"#.into()),
        (
            "kinds/big.ron",
            r#"(like: "toy:wall", size: (8, 6, 2))"#.into(),
        ),
    ];
    let (catalogue, problems) = with_assets(&files);
    let [wall, big] = ["toy:wall", "toy:big"].map(|id| catalogue.find(id).unwrap());
    assert!(problems.is_empty() && wall.tags.contains("stone"));
    let scales = [wall, big].map(|kind| content::Placement::usual(kind, Vec3::ZERO).scale);
    assert_eq!(
        (wall.usual_size.0, scales),
        (vec3(4.0, 3.0, 1.0), [Vec3::ONE, Vec3::splat(2.0)])
    );
}

#[test]
fn only_the_models_that_are_looked_up_are_built_and_they_share_their_texture() {
    let paths = Vec::from_iter((0..200).map(|number| format!("models/piece{number}.glb")));
    let mut files = Vec::from_iter(
        paths
            .iter()
            .map(|path| (&**path, Gltf::cube().textured("skin.png").glb())),
    );
    files.push(("models/skin.png", png(&[[9; 4]])));
    let (forge, problems) = (Forge::default(), &mut Problems::default());
    let mut catalogue = Catalogue::merge(&[package(&files).into()], problems);
    forge.link_assets(&mut catalogue, problems);
    assert_eq!((forge.builds(), catalogue.kind_ids().count()), (0, 200));

    let mut library = MaterialLibrary::default();
    let pictures = Vec::from_iter((0..20).map(|number| {
        let kind = catalogue.find(&format!("toy:piece{number}")).unwrap();
        let fitting = kind.look.parts[0].fitting.as_ref().unwrap();
        library
            .resolve_all(&fitting.id, &fitting.model, &catalogue)
            .remove(0)
            .color_map
            .unwrap()
            .picture
    }));
    assert_eq!(forge.builds(), 20);
    assert!(
        pictures
            .iter()
            .all(|picture| Arc::ptr_eq(picture, &pictures[0]))
    );
}

#[test]
fn a_file_of_animations_alone_is_no_kind_and_no_error() {
    let mut file = Gltf::empty();
    let node = file.node(None, json!({}));
    file.animate("Wave", node, 1.0);
    let package = package(&[("models/moves.glb", file.glb())]);
    let all = Forge::default().everything(&package);
    assert_eq!(
        (package.kind_ids().count(), &*all[0].name, all[0].verdict()),
        (0, "moves/Wave", "ok".into())
    );
}

#[test]
fn a_model_of_an_absurd_size_gets_a_warning_with_the_scale_to_use() {
    let warning = |metres: f32, kind: Option<&str>| {
        let mut files = vec![(
            "models/a.glb",
            Gltf::of(&[(Vec3::ZERO, Vec3::splat(metres))]).glb(),
        )];
        files.extend(kind.map(|kind| ("kinds/b.ron", kind.into())));
        let ((catalogue, _), mut problems) = (with_assets(&files), Problems::default());
        catalogue.check_model_sizes(&package(&files), &mut problems);
        said(&problems)
    };
    assert!(warning(180.0, None).contains("`toy/models/a.glb` is 180 m across"));
    assert!(warning(180.0, None).contains("scale: (0.01, 0.01, 0.01)"));
    assert!(warning(0.018, None).contains("scale: (100, 100, 100)"));
    let shown = |scale| {
        format!(
            r#"(name: "", look: (parts: [(shape: Model("a"), scale: ({scale}, {scale}, {scale}))]))"#
        )
    };
    assert!(warning(1800.0, Some(&shown(1.0))).contains("scale: (0.001, 0.001, 0.001)"));
    assert_eq!(warning(180.0, Some(&shown(0.01))) + &warning(6.0, None), "");
}
