use std::f32::consts::PI;

use crate::*;

fn part(fields: &str) -> Arc<Model> {
    model(&[("models/a.ron", format!("(parts: [({fields})])"))])
}

fn faces(model: &Model) -> impl Iterator<Item = [Vec3; 3]> {
    model.meshes.iter().flat_map(|mesh| {
        mesh.triangles
            .iter()
            .map(|corners| corners.map(|corner| mesh.positions[corner as usize]))
    })
}

/// Below 0 if it is inside out.
fn volume(model: &Model) -> f32 {
    faces(model).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// Whether each edge is met by another going the other way.
fn is_watertight(model: &Model) -> bool {
    let mut edges = BTreeMap::<_, i32>::new();
    for [a, b, c] in
        faces(model).map(|face| face.map(|at| (at * 2000.0 + 0.123).round().as_ivec3().to_array()))
    {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *edges.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    edges.values().all(|balance| *balance == 0)
}

#[test]
fn every_shape_is_closed_faces_outwards_and_has_its_volume() {
    for (shape, expected) in [
        ("Box(1, 2, 3)", 6.0),
        ("Block(1, 2, 3, 0.01)", 6.0),
        ("Sphere(1)", 4.0 / 3.0 * PI),
        ("Capsule(1, 4)", 4.0 / 3.0 * PI + 2.0 * PI),
        ("Cylinder(1, 2)", 2.0 * PI),
        ("Cone(1, 3)", PI),
        ("Torus(2, 0.5)", PI * PI),
        (
            "Extrude(profile: Rect(4, 4), depth: 2, holes: [Circle(1), Moved((1.5, 1.5), Rect(0.5, 0.5))])",
            2.0 * (15.75 - PI),
        ),
        // An L, clockwise, and closed by giving its first point again.
        (
            "Extrude(profile: Points([(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0), (0, 0)]), depth: 1)",
            3.0,
        ),
        ("Extrude(profile: Arch(2, 3, 1), depth: 1)", 4.0 + PI / 2.0),
        (
            "Extrude(profile: Star(4, 1, 0.5), depth: 1)",
            2.0 * (PI / 4.0).sin(),
        ),
        ("Lathe(profile: Moved((2, 0), Rect(1, 1)), sweep: 90)", PI),
        (
            "Tube(path: (points: [(0, 0, 0), (0, 2, 0), (3, 2, 0)]), section: Rect(1, 1))",
            5.0,
        ),
        (
            "Tube(path: (points: [(0, 0, 0), (4, 0, 0), (4, 0, 4), (0, 0, 4), (0, 0, 0)], closed: true), section: Rect(1, 1))",
            16.0,
        ),
        (
            "Tube(path: (points: [(0, 0, 0), (0, 3, 0)]), section: Rect(1, 1), widths: [1, 0])",
            1.0,
        ),
        (
            "Arch(span: 2, rise: 1, thickness: 1, depth: 1, stones: 7)",
            1.5 * PI,
        ),
    ] {
        let model = part(&format!("sides: 128, shape: {shape}"));
        assert!(is_watertight(&model), "{shape}");
        assert!(
            (volume(&model) / expected - 1.0).abs() < 0.01,
            "{shape} holds {}",
            volume(&model)
        );
        let mesh = &model.meshes[0];
        for (corners, [a, b, c]) in mesh.triangles.iter().zip(faces(&model)) {
            let [at, next, last] = corners.map(|corner| corner as usize);
            assert!(
                mesh.normals[at].dot((b - a).cross(c - a).normalize()) > 0.8,
                "{shape}"
            );
            assert!(mesh.tangents[at].truncate().is_normalized(), "{shape}");
            assert!(
                (mesh.uvs[next] - mesh.uvs[at]).perp_dot(mesh.uvs[last] - mesh.uvs[at]) != 0.0,
                "{shape} has a face with no texture"
            );
        }
    }
}

#[test]
fn a_closed_path_that_is_not_flat_meets_itself() {
    let knot = "Tube(path: (points: [(0, 0, 0), (4, 2, 0), (4, 0, 4), (1, 3, 5), (-1, 1, 2)], closed: true, curve: 8), section: Rect(0.3, 0.1))";
    assert!(is_watertight(&part(&format!("shape: {knot}"))));
}

#[test]
fn an_arch_has_its_span_and_rise_whether_flat_round_or_pointed() {
    for rise in [0.5, 2.0, 3.5] {
        let model = part(&format!(
            "shape: Arch(span: 4, rise: {rise}, thickness: 0.3, depth: 1, stones: 5)"
        ));
        let corners = &model.meshes[0].positions;
        for wanted in [
            vec3(2.0, 0.0, 0.5),
            vec3(-2.0, 0.0, 0.5),
            vec3(0.0, rise, 0.5),
        ] {
            assert!(
                corners.iter().any(|corner| corner.distance(wanted) < 1e-3),
                "nothing at {wanted}"
            );
        }
    }
}

#[test]
fn a_box_is_flat_a_ball_is_smooth_and_a_texture_keeps_its_size() {
    let (block, ball) = (part("shape: Box(4, 2, 6)"), part("shape: Sphere(2)"));
    let (block, ball) = (&block.meshes[0], &ball.meshes[0]);
    assert!(
        block
            .normals
            .iter()
            .all(|normal| normal.abs().max_element() == 1.0)
    );
    assert!(
        ball.positions
            .iter()
            .zip(&ball.normals)
            .all(|(at, normal)| at.normalize().dot(*normal) > 0.995)
    );
    for [a, b, _] in block
        .triangles
        .iter()
        .map(|corners| corners.map(|corner| corner as usize))
    {
        assert_near(
            block.uvs[a].distance(block.uvs[b]) * content::UV_METRES,
            block.positions[a].distance(block.positions[b]),
            1e-4,
        );
    }
}

#[test]
fn arrays_mirrors_and_paths_make_copies() {
    for (steps, copies, low, high) in [
        (
            "Array(count: 3, shift: (0, 2, 0))",
            3.0,
            vec3(1.5, -0.5, -0.5),
            vec3(2.5, 4.5, 0.5),
        ),
        (
            "Array(count: 4, turn: (0, 90, 0))",
            4.0,
            vec3(-2.5, -0.5, -2.5),
            vec3(2.5, 0.5, 2.5),
        ),
        (
            "Mirror(X)",
            2.0,
            vec3(-2.5, -0.5, -0.5),
            vec3(2.5, 0.5, 0.5),
        ),
        (
            "Along(path: (points: [(0, 0, 0), (0, 8, 0)]), count: 5)",
            5.0,
            vec3(1.5, -0.5, -0.5),
            vec3(2.5, 8.5, 0.5),
        ),
    ] {
        let model = part(&format!(
            "shape: Box(1, 1, 1), at: (2, 0, 0), then: [{steps}]"
        ));
        assert_near(volume(&model), copies, 1e-3);
        assert_at(model.bounds.0, low, 1e-3);
        assert_at(model.bounds.1, high, 1e-3);
    }
}

#[test]
fn noise_wears_a_shape_without_cracking_it() {
    let rock = |seed: u8| {
        part(&format!(
            "shape: Box(2, 2, 2), then: [Rough(amount: 0.2, size: 1, seed: {seed})]"
        ))
    };
    assert!(is_watertight(&rock(1)) && (1.02..1.2).contains(&rock(1).bounds.1.x));
    assert_eq!(rock(1).meshes[0].positions, rock(1).meshes[0].positions);
    assert_ne!(rock(1).meshes[0].positions, rock(2).meshes[0].positions);

    let wall = part("shape: Box(12, 4, 1), at: (0, 2, 0), then: [Ruin(to: 1, size: 2)]");
    assert!(
        is_watertight(&wall) && (20.0..42.0).contains(&volume(&wall)),
        "{}",
        volume(&wall)
    );
    assert!(wall.bounds.0.y == 0.0 && wall.bounds.1.y <= 4.0);

    // Blocks of 1 m³, in courses: each is whole or gone.
    let courses = volume(&part(
        "shape: Box(1, 1, 1), at: (0, 2, 0), then: [Array(count: 12, shift: (1, 0, 0)), Array(count: 5, shift: (0, 1, 0)), Ruin(to: 1, size: 2)]",
    ));
    assert!((5.0..55.0).contains(&courses));
    assert_near(courses, courses.round(), 1e-3);
}

#[test]
fn terrain_has_its_given_heights_and_its_hills_die_away_at_its_edges() {
    let slope = part("shape: Terrain(size: (10, 20), cell: 1, heights: [[4, 2], [0, 0]])");
    for wanted in [
        vec3(-5.0, 4.0, -10.0),
        vec3(5.0, 2.0, -10.0),
        vec3(0.0, 1.5, 0.0),
        vec3(0.0, 0.0, 10.0),
    ] {
        assert!(
            slope.meshes[0]
                .positions
                .iter()
                .any(|corner| corner.distance(wanted) < 1e-3),
            "nothing at {wanted}"
        );
    }
    assert!(volume(&slope) > 0.0);
    let hills = part("shape: Terrain(size: (30, 30), cell: 1, hills: (3, 8))");
    assert!((1.5..=3.0).contains(&hills.bounds.1.y));
    assert!(
        hills.meshes[0]
            .positions
            .iter()
            .all(|at| at.y == 0.0 || at.x.abs().max(at.z.abs()) < 15.0)
    );
}

const POST: (&str, &str) = (
    "models/post.ron",
    r#"(params: { "height": 2, "width": 1 }, parts: [(shape: Box("width", "$height", "width * sin(30) + 1 - 0.5"))])"#,
);

#[test]
fn a_recipe_uses_another_with_its_own_parameters() {
    assert_eq!(model(&[POST]).bounds.1, vec3(0.5, 1.0, 0.5));
    let user = r#"(params: { "storeys": 3 }, parts: [(shape: Use("post", { "height": "(storeys - 1) * 8 / 2 / 2" }))])"#;
    assert_eq!(
        model(&[("models/a.ron", user), POST]).bounds.1,
        vec3(0.5, 2.0, 0.5)
    );
}

#[test]
fn colliders_are_the_parts_that_say_so_or_else_the_whole() {
    let sizes = |parts: &str| {
        Vec::from_iter(
            part(&format!("parts: [{parts}]"))
                .colliders
                .iter()
                .map(|collider| (collider.points.len(), collider.triangles.len())),
        )
    };
    assert_eq!(
        sizes("(shape: Box(1, 1, 1)), (shape: Sphere(1), solid: No)"),
        [(8, 12)]
    );
    assert_eq!(
        sizes(
            "(shape: Box(9, 0.1, 1), turn: (20, 30, 0), solid: Hull, then: [Mirror(X)]), (shape: Sphere(1))"
        ),
        [(8, 0), (8, 0)]
    );
}

#[test]
fn a_degenerate_or_oversized_recipe_is_an_error_at_its_field() {
    for (fields, culprit, words) in [
        ("shape: Box(1, 0, 1)", "0", "out of range"),
        (r#"shape: Box(1, "1 / 0", 1)"#, r#""1 / 0""#, "out of range"),
        (
            r#"shape: Box(1, "hieght", 1)"#,
            r#""hieght""#,
            "no parameter `hieght`",
        ),
        (r#"shape: Box(1, "2 +", 1)"#, r#""2 +""#, "not a formula"),
        ("shape: Block(1, 1, 1, 0.5)", "Block", "cut it all away"),
        ("shape: Torus(1, 2)", "Torus", "too thick"),
        (
            "shape: Extrude(profile: Points([(0, 0), (1, 1), (2, 2)]), depth: 1)",
            "Points",
            "encloses nothing",
        ),
        (
            "shape: Extrude(profile: Points([]), depth: 1)",
            "Points",
            "encloses nothing",
        ),
        (
            "shape: Extrude(profile: Points([(0, 0), (3, 2), (3, 0), (0, 1)]), depth: 1)",
            "Points",
            "crosses itself",
        ),
        (
            "shape: Extrude(profile: Rect(1, 1), depth: 1, holes: [Moved((5, 0), Circle(0.2))])",
            "[Moved",
            "cross",
        ),
        (
            "shape: Lathe(profile: Rect(1, 1))",
            "Rect",
            "crosses the axis",
        ),
        (
            "shape: Tube(path: (points: [(1, 1, 1), (1, 1, 1)]), section: Circle(1))",
            "(points",
            "goes nowhere",
        ),
        (
            "shape: Tube(path: (points: [(0, 0, 0), (1, 0, 0), (0, 0, 0)]), section: Circle(1))",
            "(points",
            "doubles back",
        ),
        (
            "shape: Tube(path: (points: [(0, 0, 0), (1, 0, 0)]), section: Circle(1), widths: [1])",
            "[1]",
            "1 widths for 2 points",
        ),
        (
            "shape: Tube(path: (points: [(0, 0, 0), (1, 0, 0)]), section: Circle(1), widths: [0, 0])",
            "[0, 0]",
            "no surface",
        ),
        (
            "shape: Terrain(size: (5, 5), cell: 1, heights: [[1, 2], [1]])",
            "[[1",
            "one length",
        ),
        (
            "shape: Terrain(size: (9000, 9000), cell: 0.001)",
            "Terrain",
            "more than 300000 triangles",
        ),
        (
            "shape: Box(900, 900, 900), then: [Rough(amount: 1, size: 0.001)]",
            "Rough",
            "more than 300000 triangles",
        ),
        (
            "shape: Sphere(1), then: [Mirror(X), Array(count: 10000, shift: (1, 0, 0))]",
            "Array",
            "more than 300000 triangles",
        ),
        (
            "shape: Sphere(1), then: [Array(count: 2)]",
            "Array",
            "all be in one place",
        ),
        (
            r#"shape: Model("pots")"#,
            r#""pots""#,
            "did you mean `post`?",
        ),
        (
            r#"shape: Use("post", { "heigth": 1 })"#,
            r#""heigth""#,
            "did you mean `height`?",
        ),
        (
            r#"shape: Use("post", { "height": -1 })"#,
            "Use",
            "post.ron:1:",
        ),
        (
            r#"shape: Sphere(1), bones: ["left-hnad"]"#,
            r#""left-hnad""#,
            "did you mean `left-hand`?",
        ),
        ("at: (1, 2, 3)", "(at", "this part is empty"),
    ] {
        assert_refused(
            &[("models/a.ron", &format!("(parts: [({fields})])")), POST],
            culprit,
            words,
        );
    }
}

#[test]
fn recipes_that_go_round_in_a_circle_or_multiply_without_end_are_refused() {
    let of = |other: &str, times: usize| {
        format!(
            "(parts: [{}])",
            format!(r#"(shape: Model("{other}")),"#).repeat(times)
        )
    };
    assert_refused(
        &[("models/b.ron", &of("a", 1)), ("models/a.ron", &of("b", 1))],
        r#""a""#,
        "`a`, which is made of `b`, which is made of `a`",
    );
    let files = [
        ("models/c.ron", &*of("b", 60)),
        ("models/b.ron", &of("a", 60)),
        ("models/a.ron", &of("post", 60)),
        POST,
    ];
    assert_refused(&files, "Model", "more than 300000 triangles");
}

#[test]
fn a_box_of_the_kinds_size_stands_in_for_a_model_that_cannot_be_built() {
    let kind = r#"(name: "", size: (2, 4, 6), solids: [(shape: Model("a"))], look: (parts: [(shape: Model("a"), scale: (9, 9, 9))]))"#;
    let (catalogue, errors) =
        with_assets(&[("models/a.ron", "(parts: [])"), ("kinds/thing.ron", kind)]);
    assert!(
        errors.contains("models/a.ron:1:2") && errors.matches("error").count() == 1,
        "{errors}"
    );
    let kind = catalogue.find("toy:thing").unwrap();
    let (part, solid) = (&kind.look.parts[0], &kind.solids[0]);
    assert!(
        matches!((&part.shape, &solid.shape), (Some(content::Shape::Box(_, look, _)), content::SolidShape::Box(_, solid, _)) if (look.0, solid.0) == (4.0, 4.0))
    );
    assert_eq!((part.scale.0, part.at.0), (Vec3::ONE, Vec3::Y * 2.0));
}

#[test]
fn a_model_that_covers_no_pixels_has_no_picture() {
    let sheet = part("shape: Terrain(size: (4, 4), cell: 1)");
    let coats = MaterialLibrary::default().resolve_all("toy:a", &sheet, &Catalogue::default());
    let seen =
        |above| forge::portrait(&sheet, &coats, None, forge::Angle { round: 0.0, above }, 32);
    assert!(seen(40.0).is_some() && seen(-40.0).is_none());
}

#[test]
fn what_would_be_passed_over_in_silence_is_refused() {
    for (part, culprit, words) in [
        (
            "shape: Capsule(1, 1.5)",
            "Capsule",
            "shorter than its two ends",
        ),
        (r#"shape: Sphere(1), bones: ["head"]"#, "bones", "no rig"),
    ] {
        assert_refused(
            &[("models/a.ron", &format!("(parts: [({part})])"))],
            culprit,
            words,
        );
    }
}
