//! The building tools, and a whole dungeon made with them.

use crate::*;

pub fn room_with(objects: &str) -> Builder {
    let lines: String = objects
        .lines()
        .map(|line| format!("        {}\n", line.trim()))
        .collect();
    let start = "        (id: \"start\", kind: \"base:start\", at: (0, 0, 0)),\n";
    Builder::with(&format!(
        "(\n    format: 1,\n    name: \"Cellar\",\n    mods: {{ \"base\": \"1\" }},\n    objects: [\n{start}{lines}    ],\n)\n"
    ))
}

impl Builder {
    /// Has the camera look at a place from this far.
    pub fn look_at(&mut self, focus: Vec3, distance: f32) {
        let camera = &mut self.harness.state_mut().viewport.camera;
        (camera.focus, camera.distance) = (focus, distance);
        self.settle();
    }

    /// One more step has been made, with this name, and one Undo takes it all back.
    #[track_caller]
    pub fn is_one_step(&mut self, name: &str, act: impl FnOnce(&mut Self)) {
        let (before, steps) = (self.text(), self.steps().len());
        act(self);
        assert_eq!(self.steps()[steps..], [name], "{}", self.text());
        let after = self.text();
        self.press(CTRL, Key::Z);
        assert_eq!(self.text(), before);
        self.press(CTRL, Key::Y);
        assert_eq!(self.text(), after);
    }

    fn place(&mut self, name: &str, at: Vec3) {
        // Of kinds that share a name, the base mod's is the first.
        let label = format!("Place {name}");
        for act in [|tile| tile.scroll_to_me(), |tile| tile.click()] as [fn(&Node); 2] {
            act(&self.harness.query_all_by_label(&label).next().unwrap());
            self.settle();
        }
        self.click_at(at);
    }

    fn problems(&mut self) -> Vec<String> {
        self.wait_for_checks();
        let contents = self.bench().document().contents();
        let review = authoring::review(
            contents,
            &self.editor().room().location(),
            self.bench().available_mods(),
            &sandbox(),
            |_| true,
        );
        review
            .findings
            .into_iter()
            .map(|found| found.problem.message)
            .collect()
    }
}

fn one_room() -> Builder {
    let mut builder = room_with("");
    builder.click("Room");
    builder.is_one_step("Build room", |builder| {
        builder.drag(vec3(-6.1, 0.0, -5.0), vec3(5.9, 0.0, 5.1))
    });
    builder
}

#[test]
fn a_drag_builds_a_room_and_the_start_goes_up_onto_its_floor() {
    let builder = one_room();
    builder.has(r#"(id: "start", kind: "base:start", at: (0, 0.25, 0)),"#);
    builder.has(r#"(id: "floor", kind: "base:floor", at: (0, 0, 0), size: (12, 0.25, 10)),"#);
    builder.has(r#"(id: "wall", kind: "base:wall", at: (0, 0, -5), size: (13, 4, 1), props: { "ruin": 0 }),"#);
    builder.has(r#"at: (6, 0, 0), yaw: 90, size: (9, 4, 1), props: { "ruin": 0 }),"#);
}

#[test]
fn a_click_cuts_a_doorway_or_a_window_and_a_door_fits_the_doorway() {
    let mut builder = one_room();
    builder.key(Key::O);
    builder.is_one_step("Cut a doorway", |builder| {
        builder.click_at(vec3(2.1, 2.0, -4.5))
    });
    builder.has(r#"(id: "wall", kind: "base:wall", at: (-3.25, 0, -5), size: (6.5, 4, 1), props: { "ruin": 0 }),"#);
    builder.has(r#"(id: "doorway", kind: "base:doorway", at: (2, 0, -5)),"#);
    builder.click("Window");
    builder.is_one_step("Cut a window", |builder| {
        builder.click_at(vec3(-3.0, 2.0, -4.5))
    });
    builder.has(r#"(id: "window", kind: "base:window", at: (-3, 0, -5)),"#);
    builder.click_at(vec3(2.0, 0.25, -2.0));
    assert!(builder.shows("no wall here to cut"));
    builder.place("Door", vec3(2.9, 1.0, -4.5));
    builder.has(r#"(id: "door", kind: "base:door", at: (2, 0, -5)),"#);
}

#[test]
fn a_roof_is_hidden_by_the_storey_slider_so_that_clicks_land_inside() {
    let mut builder = room_with("");
    builder.menu(&["Room", "Roof"]);
    builder.drag(vec3(-6.0, 0.0, -5.0), vec3(6.0, 0.0, 5.0));
    assert!(builder.shows("Storey 1"));
    builder.has(r#"(id: "roof", kind: "base:floor", at: (0, 4, 0)"#);
    builder.place("Ghoul", vec3(2.0, 0.25, -2.0));
    builder.has(r#"kind: "base:ghoul", at: (2, 0.25, -2))"#);
    builder.key(Key::CloseBracket);
    assert!(builder.shows("All storeys"));
    builder.click_at(vec3(-3.0, 4.25, 1.0));
    builder.has(r#"kind: "base:ghoul", at: (-3, 4.25, 1))"#);

    builder.harness.state_mut().room.bench.take_redrawn();
    let slider = builder.widget("Storey").rect().left_center() + egui::vec2(2.0, 0.0);
    builder.drag_with(PointerButton::Primary, Modifiers::NONE, slider, slider);
    let redrawn = builder.harness.state_mut().room.bench.take_redrawn();
    assert_eq!(
        redrawn.iter().filter(|(_, drawn)| drawn.is_none()).count(),
        2,
        "the roof, and the ghoul on it"
    );
    assert_eq!((builder.selected().len(), builder.steps().len()), (0, 3));
}

#[test]
fn stairs_go_from_one_height_to_another_and_cut_their_well() {
    let mut builder = one_room();
    builder.click("Place Floor");
    builder.is_one_step("Place Floor", |builder| {
        builder.drag(vec3(-6.0, 4.0, -5.0), vec3(6.0, 4.0, -1.0))
    });
    builder.has(r#"(id: "floor-2", kind: "base:floor", at: (0, 4, -3), size: (12, 0.25, 4)),"#);
    builder.click("Stairs");
    builder.is_one_step("Build stairs", |builder| {
        builder.drag(vec3(-3.0, 0.25, 2.0), vec3(-3.0, 4.25, -3.0))
    });
    builder.has(r#"(id: "steps", kind: "base:steps", at: (-3, 0.25, -0.5), size: (3, 4, 5)),"#);
    builder.has(r#"at: (-3, 4, -4), size: (3, 0.25, 2)),"#);
    builder.place("Exit", vec3(3.0, 4.25, -3.0));
    assert_eq!(builder.problems(), [""; 0]);

    builder.menu(&["Stairs", "As a ramp"]);
    builder.drag(vec3(9.0, 0.0, 4.0), vec3(9.2, 0.0, -2.0));
    builder.has(r#"(id: "ramp", kind: "base:ramp", at: (9, 0, 1), size: (3, 3, 6)),"#);
}

#[test]
fn a_stroke_paints_what_it_passes_over_and_alt_takes_up_a_material() {
    let mut builder = one_room();
    builder.menu(&["Paint", "Material to paint", "base:brick"]);
    builder.is_one_step("Paint with base:brick", |builder| {
        builder.drag(vec3(0.0, 2.0, -4.5), vec3(2.0, 0.25, -2.0))
    });
    assert_eq!(
        builder
            .text()
            .matches(r#""material": "base:brick""#)
            .count(),
        2
    );

    let click = |builder: &mut Builder, keys, at| {
        builder.drag_with(
            PointerButton::Primary,
            keys,
            builder.point(at),
            builder.point(at),
        )
    };
    click(&mut builder, Modifiers::ALT, vec3(0.0, 2.0, 5.5));
    builder.click_at(vec3(0.0, 2.0, -4.5));
    builder.has(r#"at: (0, 0, -5), size: (13, 4, 1), props: { "ruin": 0 }),"#);

    builder.click("Tint to paint: on");
    builder.enter("Tint to paint", "#336699");
    builder.is_one_step("Paint with base:stone", |builder| {
        click(builder, Modifiers::SHIFT, vec3(0.0, 2.0, 5.5))
    });
    assert_eq!(builder.text().matches(r##""tint": "#336699""##).count(), 4);
}

#[test]
fn wall_times_four_stays_armed() {
    let mut builder = room_with("");
    builder.click("Place Wall ×4");
    builder.drag(vec3(-9.0, 0.0, -5.0), vec3(-3.0, 0.0, 2.0));
    builder.drag(vec3(3.0, 0.0, -5.0), vec3(9.0, 0.0, 2.0));
    assert_eq!(builder.steps(), ["Place Wall ×4"; 2]);
}

#[test]
fn wires_add_up_a_gate_waits_for_every_foe_and_a_key_locks_a_door() {
    let mut builder = room_with(
        r#"(id: "a", kind: "base:brute", at: (-6, 0, 3)),
        (id: "b", kind: "base:brute", at: (-3, 0, 3)),
        (id: "key", kind: "base:key", at: (4, 0, 3)),
        (id: "gate", kind: "base:portcullis", at: (-5, 0, -4)),
        (id: "lift", kind: "base:platform", at: (0, 0, -4)),
        (id: "door", kind: "base:door", at: (5, 0, -4)),"#,
    );
    let [a, b, gate, lift] = [
        vec3(-6.0, 1.5, 3.0),
        vec3(-3.0, 1.5, 3.0),
        vec3(-5.0, 1.76, -4.0),
        vec3(0.0, 0.25, -4.0),
    ];
    builder.click("Wire");
    for (from, to, step) in [
        (a, gate, "Wire a to gate"),
        (b, gate, "Wire b to gate"),
        (b, lift, "Wire b to lift"),
    ] {
        builder.click_at(from);
        builder.is_one_step(step, |builder| builder.click_at(to));
    }
    builder.has(r#"at: (-3, 0, 3), props: { "target": ["gate", "lift"] }),"#);
    builder.has(r#"at: (-5, 0, -4), props: { "needs": 2 }),"#);
    builder.click_at(b);
    builder.click_at(gate);
    builder.has(r#"props: { "target": "lift" }),"#);
    builder.has(r#"props: { "needs": 1 }),"#);

    builder.click_at(vec3(4.0, 0.95, 3.0));
    builder.is_one_step("Wire key to door", |builder| {
        builder.click_at(vec3(5.0, 2.0, -4.0))
    });
    let text = builder.text();
    let flag = text
        .split(r#""when": ""#)
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert!(
        flag.starts_with("key-") && text.contains(&format!(r#""sets": "{flag} key""#)),
        "{text}"
    );
}

#[test]
fn patrol_points_follow_on_from_the_foe_that_is_selected() {
    let mut builder = room_with(r#"(id: "guard", kind: "base:ghoul", at: (-6, 0, 3)),"#);
    builder.menu(&["Select guard", "Place Patrol point"]);
    builder.is_one_step("Place Patrol point", |builder| {
        builder.click_at(vec3(-6.0, 0.0, -3.0))
    });
    builder.click("Select patrol-point");
    builder.click_at(vec3(3.0, 0.0, -3.0));
    builder.has(r#"props: { "patrol": "patrol-point" }),"#);
    builder.has(r#"at: (-6, 0, -3), props: { "next": "patrol-point-2" }),"#);
}

#[test]
fn a_whole_dungeon_is_built_with_the_mouse_and_the_bot_wins_it_and_the_room_beyond() {
    let mut builder = room_with("");
    builder.look_at(vec3(0.0, 0.0, -11.0), 50.0);
    builder.click("Room");
    builder.drag(vec3(-6.0, 0.0, -5.0), vec3(6.0, 0.0, 5.0));
    builder.click("Roof");
    builder.drag(vec3(-9.0, 0.0, -28.0), vec3(9.0, 0.0, -14.0));
    builder.click("Corridor");
    builder.is_one_step("Build corridor", |builder| {
        builder.drag(vec3(0.0, 0.25, -1.0), vec3(0.0, 0.0, -20.0))
    });
    builder.click("Stairs");
    builder.drag(vec3(6.0, 0.25, -20.0), vec3(6.0, 0.25, -25.0));
    for (name, x, z) in [
        ("Key", -4.0, -2.0),
        ("Sign", 4.0, -2.0),
        ("Ghoul", -2.0, -22.0),
        ("Archer", -6.0, -25.0),
        ("Brute", 1.0, -25.0),
    ] {
        builder.place(name, vec3(x, 0.25, z));
    }
    builder.place("Door", vec3(0.0, 2.0, -4.5));
    builder.click("Wire");
    builder.click_at(vec3(-4.0, 1.2, -2.0));
    builder.click_at(vec3(0.0, 1.5, -4.9));
    builder.key(Key::CloseBracket);
    builder.place("Exit", vec3(-4.0, 4.25, -24.0));
    builder.key(Key::Escape);
    builder.menu(&["Set to", "(a new room)"]);
    builder.press(CTRL, Key::S);
    builder.has(r#""to": "duel-2.ron""#);
    builder.has(r#""when": "key-"#);
    assert!(builder.problems()[0].contains("can't lead to `duel-2.ron`"));

    builder.click("Edit that room");
    assert_eq!(builder.problems(), ["there is no way to win this room"]);
    builder.place("Exit", vec3(0.0, 0.0, -5.0));
    builder.press(CTRL, Key::S);

    let mut run = builder.desk.play();
    let bot = bot::Run {
        bot: Some(content::Skill::Fair),
        seconds: Some(180.0),
        script: None,
    };
    bot.play(&mut run, &mut Problems::default());
    assert_eq!(
        (run.world().outcome, run.world().room_id.as_str()),
        (sim::Outcome::Won, "duel-2.ron"),
        "{}",
        builder.desk.read("duel.ron")
    );
}

#[test]
fn from_above_a_door_is_wired_through_its_lintel() {
    let mut builder = room_with(
        r#"(id: "key", kind: "base:key", at: (4, 0, 3)),
        (id: "doorway", kind: "base:doorway", at: (-2, 0, -3)),
        (id: "door", kind: "base:door", at: (-2, 0, -3)),"#,
    );
    builder.key(Key::T);
    builder.click("Wire");
    builder.click_at(vec3(4.2, 0.0, 3.2));
    builder.is_one_step("Wire key to door", |builder| {
        builder.click_at(vec3(-1.5, 4.0, -2.7))
    });
}

#[test]
fn an_exit_finds_the_room_beside_it_once_its_own_room_is_saved() {
    let mut builder = room_with(
        r#"(id: "out", kind: "base:exit", at: (0, 0, -5), props: { "to": "next.ron" }),"#,
    );
    builder.desk.write("next.ron", DUEL);
    std::fs::remove_file(builder.desk.path("duel.ron")).unwrap();
    builder.place("Sign", vec3(3.0, 0.0, 0.0));
    assert!(builder.problems()[0].contains("isn't saved as a file"));
    builder.press(CTRL, Key::S);
    assert_eq!(builder.problems(), [""; 0]);
}
