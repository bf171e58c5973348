//! Picking, hiding and moving a model's nodes, and what its bones hold.

use content::{Activity, Kind, SolidShape};

use crate::gltf::with_suffixes;
use crate::*;

fn doorway(fields: &str) -> Arc<Kind> {
    kind(
        &format!(r#"(name: "", {fields})"#),
        &[("models/way.glb", Gltf::doorway().glb())],
    )
}

fn triangles(kind: &Kind) -> Vec<usize> {
    let models = kind
        .look
        .all_parts()
        .into_iter()
        .flat_map(|part| &part.fitting);
    models.map(|fitting| fitting.model.triangles()).collect()
}

#[track_caller]
fn assert_drawn_within(kind: &Kind, low: Vec3, high: Vec3) {
    let bounds = kind.look.bounds(&kind.defaults).unwrap();
    assert_at(bounds.0, low, 1e-3);
    assert_at(bounds.1, high, 1e-3);
}

#[test]
fn a_look_and_a_solid_can_hide_a_node_or_keep_only_that() {
    let open = doorway(
        r#"solids: [(shape: Model("way"), hide: ["Door"])], look: (parts: [(shape: Model("way"), hide: ["door"])])"#,
    );
    let SolidShape::Built(solid) = &open.solids[0].shape else {
        panic!()
    };
    assert_eq!((triangles(&open), solid.triangles.len()), (vec![24], 24));
    let door = doorway(r#"look: (parts: [(shape: Model("way"), only: ["Door"])])"#);
    assert_drawn_within(&door, vec3(-1.0, 0.0, -0.1), vec3(1.0, 2.5, 0.1));
}

#[test]
fn a_picked_node_turns_about_its_own_origin() {
    let door = doorway(r#"look: (parts: [(shape: Model("way"), node: "Door", turn: (0, 90, 0))])"#);
    assert_drawn_within(&door, vec3(0.9, 0.0, 0.0), vec3(1.1, 2.5, 2.0));
}

#[test]
fn an_inner_part_takes_a_node_out_of_its_model_and_a_clip_moves_it() {
    let kind = doorway(
        r#"look: (
            parts: [(shape: Model("way"), scale: (2, 2, 2), parts: [(node: "Door")])],
            clips: { "ajar": (plays: Always(1), tracks: { "Door": (turn: [(0, (0, 90, 0))]) }) },
        )"#,
    );
    assert_eq!(triangles(&kind), [24, 12]);
    assert_drawn_within(&kind, vec3(-6.0, 0.0, -0.4), vec3(6.0, 6.0, 4.0));
}

#[test]
fn an_unknown_node_is_an_error_with_the_nearest_name() {
    let text = r#"(name: "", look: (parts: [(shape: Model("way"), hide: ["Dor"])]))"#;
    let (_, problems) = with_assets(&[
        ("kinds/it.ron", text.into()),
        ("models/way.glb", Gltf::doorway().glb()),
    ]);
    assert!(
        problems.contains("has no node `Dor`") && problems.contains("did you mean `Door`?"),
        "{problems}"
    );
}

/// Where the top of a metre's length along the second part's Y is, and that part's own place.
fn held(api: &str, inner: &str) -> [Vec3; 2] {
    let text = format!(
        r#"(name: "", look: (parts: [(shape: Model("man"), scale: (0.5, 0.5, 0.5), parts: [({inner})])]))"#
    );
    let manifest = MANIFEST.replace("1.1", api).into();
    let kind = kind(
        &text,
        &[
            ("mod.ron", manifest),
            ("models/man.glb", Gltf::humanoid(with_suffixes, 0.0).glb()),
        ],
    );
    let posed = &kind.look.pose(&Activity::default(), &kind.defaults)[1];
    [posed.place(Vec3::Y), posed.at]
}

#[test]
fn a_held_part_follows_its_holders_scale_except_in_a_mod_for_api_1_0() {
    let sword = r#"bone: "right-hand", at: (0, 0.2, 0), shape: Box(0.1, 1, 0.1)"#;
    let hand = vec3(0.37, 0.725, 0.0);
    for (api, inner, wanted) in [
        ("1.1", sword, [0.6, 0.1]),
        ("1.0", sword, [1.2, 0.2]),
        ("1.1", r#"node: "Sword""#, [0.5, 0.0]),
    ] {
        for (found, height) in held(api, inner).into_iter().zip(wanted) {
            assert_at(found, hand + Vec3::Y * height, 1e-4);
        }
    }
}
