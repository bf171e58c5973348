use super::*;

const YARD: &str = r#"(
    format: 1,
    name: "Yard",
    mods: { "base": "1" },
    objects: [
        (id: "start", kind: "base:start", at: (0, 0, 7)),
        (id: "land", kind: "base:terrain", at: (0, 0.05, -4), size: (12, 1, 8)),
        (id: "lever", kind: "base:lever", at: (-4, 0, 3)),
        (id: "gate", kind: "base:portcullis", at: (5, 0, 3)),
    ],
)
"#;

#[test]
fn one_stroke_of_a_brush_raises_the_land_and_is_one_step() {
    let mut builder = Builder::with(YARD);
    builder.key(Key::Num5);
    builder.drag(vec3(-2.0, 0.05, -4.0), vec3(2.0, 0.05, -4.0));
    assert_eq!(builder.steps(), ["Terrain: Raise"]);
    let top = builder
        .bench()
        .scene()
        .floor(vec3(0.0, 9.0, -4.0), Vec3::NEG_Y, 0.0, |_| true);
    assert!(top.unwrap().y > 0.1);
    builder.press(CTRL, Key::Z);
    assert_eq!(builder.text(), YARD);
}

#[test]
fn two_clicks_wire_a_lever_to_a_gate_and_two_on_the_lever_unwire_it() {
    let (mut builder, lever) = (Builder::with(YARD), vec3(-4.0, 0.2, 3.0));
    builder.key(Key::Num4);
    builder.click_at(lever);
    builder.click_at(vec3(5.0, 1.6, 3.0));
    builder.has(r#"at: (-4, 0, 3), props: { "target": "gate" }),"#);
    builder.click_at(lever);
    builder.click_at(lever);
    assert_eq!(
        (builder.text(), builder.steps()),
        (YARD.into(), vec!["Wire lever to gate", "Unwire lever"])
    );
}

#[test]
fn a_room_opens_with_no_hill_in_front_of_its_start() {
    let hill = r#"at: (0, 0, 21), size: (200, 1, 20), props: { "heights": "0 0; 30 30; 0 0" })"#;
    let builder = Builder::with(&YARD.replace("at: (0, 0.05, -4), size: (12, 1, 8))", hill));
    let eye = builder.editor().lens().eye;
    // The crest is 30 m up and 14 m south of the start.
    assert!(eye.y / (eye.z - 7.0) > 30.0 / 14.0, "{eye}");
}
