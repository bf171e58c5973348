use egui::vec2;

use super::*;

const FOE: Vec3 = vec3(-3.6, 0.8, -1.5);

#[test]
fn a_drag_draws_a_wall_or_four_and_a_light_floats_over_what_is_clicked() {
    let mut builder = Builder::with(DUEL);
    builder.click("Place Wall");
    builder.drag(vec3(6.1, 0.0, -3.0), vec3(5.9, 0.0, 4.1));
    builder.has(r#"(id: "wall", kind: "base:wall", at: (6, 0, 0.5), yaw: 90, size: (7, 4, 1)),"#);
    builder.click("Place Wall ×4");
    builder.drag(vec3(-9.0, 0.0, -5.0), vec3(-1.0, 0.0, 2.0));
    assert_eq!(builder.selected(), ["wall-2", "wall-3", "wall-4", "wall-5"]);
    builder.has("at: (-5, 0, 2), size: (9, 4, 1)),");
    builder.click("Place Light");
    builder.click_at(vec3(2.0, 4.0, -8.0));
    builder.has(r#"(id: "light", kind: "base:light", at: (2, 6, -8)),"#);

    builder.widget("Place Rock").scroll_to_me();
    builder.settle();
    let (tile, floor) = (
        builder.widget("Place Rock").rect().center(),
        builder.point(vec3(2.0, 0.0, 5.0)),
    );
    builder.drag_with(PointerButton::Primary, Modifiers::NONE, tile, floor);
    builder.has(r#"(id: "rock", kind: "base:rock", at: (2, 0, 5)),"#);
    assert_eq!(
        builder.steps(),
        ["Place Wall", "Place Wall ×4", "Place Light", "Place Rock"]
    );
}

#[test]
fn clicks_shift_clicks_and_boxes_select() {
    let mut builder = Builder::with(DUEL);
    builder.click_at(FOE);
    let icon = builder.point(vec3(0.0, 2.0, 0.0)) + vec2(8.0, 0.0);
    builder.drag_with(PointerButton::Primary, Modifiers::SHIFT, icon, icon);
    assert_eq!(builder.selected(), ["left", "glow"]);
    builder.click_at(vec3(8.0, 0.0, 4.0));
    assert_eq!(builder.selected(), [""; 0]);
    builder.drag(vec3(-7.0, 0.0, 6.0), vec3(3.0, 0.0, -5.0));
    assert_eq!(builder.selected(), ["start", "left", "glow"]);
    assert_eq!(builder.text(), DUEL);
}

#[test]
fn dragging_an_object_moves_it_by_grid_steps_unless_ctrl_is_held_or_esc_is_pressed() {
    let mut builder = Builder::with(DUEL);
    builder.drag(FOE, FOE + vec3(-2.1, 0.0, 2.9));
    assert_eq!(
        (builder.text(), builder.steps()),
        (
            DUEL.replace("(-3.6, 0, -1.5)", "(-5.6, 0, 1.5)"),
            vec!["Move left"]
        )
    );
    builder.press(CTRL, Key::Z);

    let [from, to] = [0.0, 1.23].map(|x| builder.point(FOE.with_y(0.0) + Vec3::X * x));
    builder.drag_with(PointerButton::Primary, CTRL, from, to);
    builder.has("(-2.37, 0, -1.5)");
    builder.button(PointerButton::Primary, true, to, Modifiers::NONE);
    builder.send(Event::PointerMoved(to + vec2(90.0, 0.0)));
    assert!(!builder.text().contains("-2.37"));
    builder.key(Key::Escape);
    builder.button(
        PointerButton::Primary,
        false,
        to + vec2(120.0, 0.0),
        Modifiers::NONE,
    );
    builder.has("(-2.37, 0, -1.5)");
    assert_eq!(builder.steps().len(), 1);
}

#[test]
fn the_gizmos_move_rotate_and_scale_with_snapping() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select north");
    let foot = vec3(0.0, 0.0, -8.0);
    let reach = |builder: &Builder, at| 72.0 * builder.editor().lens().metres_per_point(at);
    let arrow = foot + Vec3::Y * reach(&builder, foot) * 0.8;
    builder.drag(arrow, arrow + vec3(0.4, 1.1, 0.0));
    builder.has("at: (0, 1, -8), yaw: 0, size: (16, 4, 1))");
    builder.press(CTRL, Key::Z);

    builder.click("Scale");
    builder.drag(vec3(8.0, 2.0, -8.0), vec3(4.1, 2.0, -8.0));
    builder.has("at: (-2, 0, -8), yaw: 0, size: (12, 4, 1))");
    let foot = foot.with_x(-2.0);
    builder.drag_with(
        PointerButton::Primary,
        Modifiers::NONE,
        builder.point(foot),
        builder.point(foot) - vec2(120.0, 0.0),
    );
    builder.has("at: (-2, 0, -8), yaw: 0, size: (6, 2, 0.5))");

    builder.key(Key::Num2);
    let east = Vec3::X * reach(&builder, foot);
    builder.drag(
        foot + east,
        foot + glam::Quat::from_rotation_y(41f32.to_radians()) * east,
    );
    builder.has("yaw: 45");
    builder.menu(&["Angle step", "90°"]);
    builder.key(Key::R);
    builder.has("yaw: 135");
    assert_eq!(
        builder.steps(),
        ["Scale north", "Scale north", "Rotate north", "Rotate north"]
    );
}

#[test]
fn copy_and_paste_go_through_the_clipboard_as_ron_and_land_under_the_pointer() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select north");
    builder.harness.event(Event::Cut);
    builder.harness.step();
    let Some(egui::OutputCommand::CopyText(text)) = builder
        .harness
        .output()
        .platform_output
        .commands
        .first()
        .cloned()
    else {
        panic!("nothing was copied");
    };
    assert!(
        text.starts_with("(id: \"north\", kind: \"base:wall\"")
            && !builder.text().contains("north")
    );
    builder.send(Event::PointerMoved(builder.point(vec3(2.0, 0.0, 6.0))));
    builder.send(Event::Paste(text));
    builder.has(r#"(id: "north", kind: "base:wall", at: (2, 0, 6), yaw: 0, size: (16, 4, 1)),"#);
    builder.send(Event::Paste("a shopping list".into()));
    assert!(
        builder.shows("the clipboard doesn't hold objects")
            && builder.steps() == ["Cut north", "Paste"]
    );
}

#[test]
fn the_camera_orbits_pans_zooms_flies_frames_and_looks_from_the_top() {
    let mut builder = Builder::with(DUEL);
    let (first, middle) = (
        builder.editor().lens(),
        builder.editor().lens().rect.center(),
    );
    builder.drag_with(
        PointerButton::Secondary,
        Modifiers::NONE,
        middle,
        middle + vec2(100.0, 0.0),
    );
    let orbited = builder.editor().lens().camera;
    assert!(orbited.yaw < -20.0 && orbited.focus == first.camera.focus);

    builder.drag_with(
        PointerButton::Middle,
        Modifiers::NONE,
        middle,
        middle + vec2(100.0, 0.0),
    );
    assert!((builder.point(orbited.focus).x - middle.x - 100.0).abs() < 1.0);
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    builder.send(Event::MouseWheel {
        unit,
        delta: vec2(0.0, 220.0),
        phase,
        modifiers: Modifiers::NONE,
    });
    assert!((builder.editor().lens().camera.distance / orbited.distance - 0.5).abs() < 0.02);
    assert!(
        (builder.point(orbited.focus).x - middle.x - 100.0).abs() < 1.0,
        "it zooms to the pointer"
    );

    let before = builder.editor().lens();
    builder.harness.key_down(Key::W);
    builder.settle();
    builder.harness.key_up(Key::W);
    assert!((builder.editor().lens().eye - before.eye).dot(before.ahead()) > 1.0);

    builder.menu(&["Select left", "Frame"]);
    let outline = builder.bench().selected_things().next().unwrap().corners();
    let centre = outline[0].midpoint(outline[7]);
    assert!(builder.point(centre).distance(middle) < 1.0);
    let framed = builder.editor().lens();
    builder.key(Key::T);
    assert!(
        builder.point(centre + Vec3::NEG_Z).y < middle.y
            && builder.point(centre + Vec3::Y).distance(middle) < 1.0
    );
    builder.key(Key::T);
    assert_eq!(
        (builder.editor().lens(), builder.text().as_str()),
        (framed, DUEL)
    );
}

#[test]
fn a_drag_keeps_what_was_typed_before_it_and_ends_where_a_save_finds_it() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select left");
    builder.write("Set health", "8");
    let [from, to, on] = [0.0, -2.0, -4.0].map(|x| builder.point(FOE.with_y(0.0) + Vec3::X * x));
    builder.button(PointerButton::Primary, true, from, Modifiers::NONE);
    builder.send(Event::PointerMoved(to));
    builder.press(CTRL, Key::S);
    builder.send(Event::PointerMoved(on));
    builder.button(PointerButton::Primary, false, on, Modifiers::NONE);
    builder.has(r#"at: (-5.6, 0, -1.5), props: { "health": 8 }"#);
    assert_eq!(builder.desk.read("duel.ron"), builder.text());
}

#[test]
fn keys_that_belong_to_a_shortcut_or_a_menu_do_nothing_else() {
    let mut builder = Builder::with(DUEL);
    let (lens, foe) = (builder.editor().lens(), builder.point(FOE));
    builder.harness.key_down_modifiers(CTRL, Key::S);
    builder.settle();
    builder.harness.key_up(Key::S);
    builder.drag_with(PointerButton::Secondary, Modifiers::NONE, foe, foe);
    assert!(builder.shows("Duplicate"));
    builder.key(Key::Escape);
    assert_eq!(
        (builder.editor().lens(), builder.selected()),
        (lens, vec!["left".into()])
    );
}

#[test]
fn a_face_that_is_pulled_through_its_object_stops_one_step_short() {
    let mut builder = Builder::with(DUEL);
    builder.menu(&["Select north", "Scale"]);
    builder.drag(vec3(8.0, 2.0, -8.0), vec3(-11.0, 2.0, -8.0));
    builder.has("at: (-7.75, 0, -8), yaw: 0, size: (0.5, 4, 1))");
}

#[test]
fn in_a_small_window_the_picture_stays_clear_of_the_next_panel() {
    let mut builder = Builder::with(DUEL);
    builder.harness.set_size(vec2(800.0, 500.0));
    builder.settle();
    let edge = builder.widget("Inspector tab").rect().left();
    assert!(
        builder.editor().lens().rect.right() <= edge
            && builder.widget("Frame").rect().right() <= edge
    );
}

#[test]
fn the_navigation_mesh_is_drawn_on_request_and_follows_an_edit() {
    let mut builder = Builder::with(&DUEL.replace("(16, 4, 1)", "(16, 4, 4)"));
    // Whether the top of the wall can be reached, once the mesh has it at this height.
    let top_at = |builder: &mut Builder, height: f32| {
        eventually("the mesh is drawn", || {
            builder.harness.step();
            let picture = builder.editor().viewport.nav_mesh.as_ref()?.picture()?;
            let mut polygons = picture.polygons.iter();
            let top = polygons.find(|(corners, _)| {
                corners
                    .iter()
                    .all(|corner| (corner.y - height).abs() < 0.02)
            });
            top.map(|(_, can_be_reached)| *can_be_reached)
        })
    };
    builder.key(Key::N);
    assert!(!top_at(&mut builder, 4.0));
    builder.click("Select north");
    builder.enter("Size y", "0.25");
    assert!(top_at(&mut builder, 0.25));
    builder.key(Key::N);
    assert!(builder.editor().viewport.nav_mesh.is_none());
}
