use forge::Picture;

use crate::*;

/// The mean difference between two rows, or two columns.
fn gap(picture: &Picture, lines: [usize; 2], is_column: bool) -> f32 {
    let pixel = |line: usize, along: usize| {
        if is_column {
            picture.pixel(line, along)
        } else {
            picture.pixel(along, line)
        }
    };
    (0..picture.width)
        .map(|along| f32::from(pixel(lines[0], along)[1].abs_diff(pixel(lines[1], along)[1])))
        .sum::<f32>()
        / picture.width as f32
}

#[test]
fn every_pattern_has_figure_and_relief_and_meets_itself_at_its_edges() {
    for pattern in [
        "Stone(5, 3)",
        "Cobbles(7)",
        "Wood(3)",
        "Metal",
        "Cloth(9)",
        "Leather(11)",
        "Clouds(1)",
    ] {
        let recipe = format!(
            "(pixels: 256, metres: 0.5, layers: [(pattern: {pattern}), (pattern: Clouds(2), cover: 0.2)])"
        );
        let BuiltAsset::Texture(texture) = sound(&[("textures/a.ron", recipe)]) else {
            panic!()
        };
        for (map, is_column) in [&texture.color, texture.normal.as_ref().unwrap()]
            .into_iter()
            .flat_map(|map| [(map, true), (map, false)])
        {
            let widest = (1..256)
                .map(|line| gap(map, [line - 1, line], is_column))
                .fold(0.0, f32::max);
            assert!(
                gap(map, [255, 0], is_column) <= 1.3 * widest,
                "{pattern} has a seam"
            );
            assert!(gap(map, [10, 111], is_column) > 0.5, "{pattern} is flat");
        }
    }
}

#[test]
fn a_layer_covers_its_share_in_its_colours() {
    let recipe = r##"(pixels: 128, layers: [(pattern: Metal, colors: ["#0000ff"]), (pattern: Clouds(1), colors: ["#ff0000"], cover: 0.3)])"##;
    let BuiltAsset::Texture(texture) = sound(&[("textures/a.ron", recipe)]) else {
        panic!()
    };
    let pixels = texture.color.bytes.as_chunks::<4>().0;
    assert!(pixels.iter().all(|[_, green, ..]| *green == 0));
    assert_near(
        pixels.iter().filter(|[red, _, blue, _]| red > blue).count() as f32 / pixels.len() as f32,
        0.3,
        0.03,
    );
}

#[test]
fn a_bad_texture_recipe_is_an_error_at_its_field() {
    for (recipe, culprit, words) in [
        ("(layers: [])", "layers", "there are 0 layers"),
        (
            "(pixels: 90000, layers: [(pattern: Metal)])",
            "90000",
            "out of range",
        ),
        ("(layers: [(pattern: Stone(0, 3))])", "0", "out of range"),
        (
            "(layers: [(pattern: Metal, colors: [])])",
            "[]",
            "no colours",
        ),
        (
            "(layers: [(pattern: Metal), (pattern: Wood(2))])",
            "(pattern: Wood",
            "hide all",
        ),
    ] {
        assert_refused(&[("textures/a.ron", recipe)], culprit, words);
    }
}

#[test]
fn a_material_that_cannot_be_built_is_an_error_and_never_a_silent_default() {
    let materials = ("materials.ron", r#"{ "wall": (texture: "brick") }"#);
    let (_, errors) = with_assets(&[
        materials,
        ("textures/bricks.ron", "(layers: [(pattern: Metal)])"),
    ]);
    assert!(
        errors.contains("materials.ron:1:21") && errors.contains("did you mean `bricks`?"),
        "{errors}"
    );

    let (_, errors) = with_assets(&[
        ("materials.ron", r#"{ "wall": () }"#),
        (
            "models/a.ron",
            r#"(parts: [(shape: Sphere(1), material: "wal")])"#,
        ),
    ]);
    assert!(
        errors.contains("models/a.ron:1:39") && errors.contains("did you mean `wall`?"),
        "{errors}"
    );

    for file in [
        ("textures/brick.png", "not a picture"),
        ("textures/brick.ron", "(layers: 3)"),
    ] {
        let ((catalogue, _), mut material_library) =
            (with_assets(&[materials, file]), MaterialLibrary::default());
        let chequer = material_library
            .resolve(catalogue.material_by_id("toy:wall").unwrap(), &catalogue)
            .color_map
            .unwrap()
            .picture;
        assert_ne!(chequer.pixel(0, 0), chequer.pixel(8, 0));
        assert!(
            said(&material_library.errors).contains(file.0),
            "{}",
            said(&material_library.errors)
        );
    }
}
