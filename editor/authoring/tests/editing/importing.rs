//! Copying downloaded art into the project, and making kinds of it.

use authoring::{Casting, Part, Sort};
use serde_json::json;

use super::gltf::Gltf;
use super::projects::{Studio, write};
use super::*;

fn picture() -> Vec<u8> {
    forge::Picture {
        width: 1,
        height: 1,
        bytes: vec![255; 4],
    }
    .png()
}

#[test]
fn a_model_brings_its_side_files_and_its_licence_and_takes_the_side_files_when_it_goes() {
    let mut studio = Studio::with(&[]);
    let (kit, crate_) = (
        studio.top.path().join("Kit"),
        Gltf::cube().textured("../Textures/wood%20grain.png"),
    );
    write(kit.join("gltf/Crate.gltf"), crate_.beside("Crate.bin"));
    write(kit.join("gltf/Crate.bin"), &crate_.bin);
    write(kit.join("gltf/Barrel.glb"), Gltf::cube().glb());
    write(kit.join("textures/Wood grain.PNG"), picture());
    write(kit.join("License.txt"), "CC0");
    let items = studio.step(|plan, loaded| plan.import(&[kit.join("gltf/Crate.gltf")], loaded));
    assert_eq!(items, [studio.item(Sort::Model, "gltf-crate")]);
    assert_eq!(
        Vec::from_iter(studio.files().into_keys()),
        [
            "mod.ron",
            "models/Crate-License.txt",
            "models/gltf/Crate.bin",
            "models/gltf/Crate.gltf",
            "models/textures/Wood grain.PNG"
        ]
    );
    studio.step(|plan, loaded| plan.delete(&items[0], loaded));
    assert_eq!(
        Vec::from_iter(studio.files().into_keys()),
        ["mod.ron", "models/Crate-License.txt"]
    );

    let items = studio.step(|plan, loaded| plan.import(std::slice::from_ref(&kit), loaded));
    assert_eq!(
        Vec::from_iter(items.iter().map(|item| &item.name)),
        ["kit-gltf-barrel", "kit-gltf-crate"]
    );
    assert_eq!(studio.read("models/Kit/License.txt"), "CC0");
}

#[test]
fn a_second_model_of_one_name_replaces_nothing() {
    let mut studio = Studio::with(&[]);
    for (folder, model) in [("one", Gltf::cube()), ("two", Gltf::doorway())] {
        let file = studio.top.path().join(folder).join("wall.glb");
        write(file.clone(), model.glb());
        studio.step(|plan, loaded| plan.import(&[file], loaded));
    }
    assert_eq!(studio.files()["models/wall.glb"], Gltf::cube().glb());
    assert_eq!(
        studio.files()["models/wall/wall.glb"],
        Gltf::doorway().glb()
    );
}

#[test]
fn a_downloaded_model_cannot_have_the_users_other_files_copied_into_the_mod() {
    let mut studio = Studio::with(&[]);
    let (top, before) = (studio.top.path().to_owned(), studio.files());
    write(top.join(".private/key.png"), picture());
    write(top.join("notes.txt"), "private");
    for (uri, reason) in [
        ("../.private/key.png", "is hidden"),
        ("../notes.txt", "neither a buffer nor a picture"),
        ("gone.png", "isn't there"),
    ] {
        write(
            top.join("downloads/bait.glb"),
            Gltf::cube().painted(json!({}), json!({ "uri": uri })).glb(),
        );
        let refusal =
            studio.try_step(|plan, loaded| plan.import(&[top.join("downloads/bait.glb")], loaded));
        let message = refusal.unwrap_err().message.clone();
        assert!(
            message.contains(uri) && message.contains(reason),
            "{message}"
        );
    }
    assert_eq!(studio.files(), before);
}

#[test]
fn a_model_becomes_a_prop_a_foe_and_the_player_at_the_height_that_is_asked_for() {
    let mut studio = Studio::with(&[]);
    let file = studio.top.path().join("guard.glb");
    write(file.clone(), Gltf::humanoid(gltf::with_suffixes, 0.0).glb());
    studio.step(|plan, loaded| plan.import(&[file], loaded));
    for (part, title) in [
        (Part::Prop, "Statue"),
        (Part::Foe("base:ghoul".parse().unwrap()), "Guard"),
        (Part::Player, "Hero"),
    ] {
        studio.step(|plan, loaded| {
            let model = loaded.whole()?.1.kind("den:guard").unwrap();
            plan.cast(
                &Casting {
                    model,
                    part,
                    title,
                    height: 1.5,
                },
                loaded,
            )
        });
    }
    let mods = studio.loaded().mods.unwrap();
    let [statue, foe] = ["den:statue", "den:guard-foe"].map(|id| mods.kind(id).unwrap());
    assert_eq!(statue.usual_size.0.y, 1.5);
    assert!(foe.behaviour.is_some() && foe.body.as_ref().unwrap().height.0 == 1.5);
    assert_eq!(
        authoring::usual_player(&mods.catalogue)
            .unwrap()
            .id
            .as_ref(),
        "den:hero"
    );
}
