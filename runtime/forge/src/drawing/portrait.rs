//! A model, textured and lit from over the viewer's shoulder.

use content::{Color, Model};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::Angle;
use super::canvas::PANEL;
use crate::material_library::{ResolvedMap, ResolvedMaterial};
use crate::picture::Picture;

/// The nearest of a model at one pixel: its depth, its mesh and triangle, and its share of each corner.
type Fragment = (f32, usize, usize, Vec3);

/// `coats` are one for each mesh. With no `bones` it is at rest, and fills the picture. It is
/// `None` if the model covers no pixels.
pub fn portrait(
    model: &Model,
    coats: &[ResolvedMaterial],
    bones: Option<&[Affine3A]>,
    angle: Angle,
    side: usize,
) -> Option<Picture> {
    // Drawn twice as large and then halved, which smooths its edges.
    let (side, view, rest) = (
        2 * side,
        angle.view(),
        model.skeleton.place(&model.skeleton.rest()),
    );
    let turned = |(at, normal): (Vec3, Vec3)| (view * at, view * normal);
    let meshes: Vec<Vec<_>> = model
        .meshes
        .iter()
        .map(|mesh| {
            mesh.posed(bones.unwrap_or(&rest))
                .into_iter()
                .map(turned)
                .collect()
        })
        .collect();
    let (low, high) = meshes
        .iter()
        .flatten()
        .fold((Vec2::MAX, Vec2::MIN), |(low, high), (at, _)| {
            (low.min(at.xy()), high.max(at.xy()))
        });
    let (middle, across) = match bones {
        None => (low.midpoint(high), 1.1 * (high - low).max_element()),
        Some(_) => (
            (view * model.bounds.0.midpoint(model.bounds.1)).xy(),
            1.35 * (model.bounds.1 - model.bounds.0).max_element(),
        ),
    };
    let on_screen = |at: Vec3| ((at.xy() - middle) / across * vec2(1.0, -1.0) + 0.5) * side as f32;

    let mut sights: Vec<Option<Fragment>> = vec![None; side * side];
    for (number, mesh) in model.meshes.iter().enumerate() {
        for (triangle, corners) in mesh.triangles.iter().enumerate() {
            let corners = corners.map(|corner| meshes[number][corner as usize].0);
            let ([a, b, c], depths) = (
                corners.map(on_screen),
                Vec3::from_array(corners.map(|corner| corner.z)),
            );
            let area = (b - a).perp_dot(c - a);
            if area == 0.0 || area > 0.0 && !coats[number].is_two_sided {
                continue;
            }
            let (from, to) = (
                a.min(b).min(c).round().max(Vec2::ZERO),
                a.max(b).max(c).round().min(Vec2::splat(side as f32)),
            );
            // Each share changes evenly over the picture.
            let (by_x, by_y) = (
                vec3(b.y - c.y, c.y - a.y, a.y - b.y) / area,
                vec3(c.x - b.x, a.x - c.x, b.x - a.x) / area,
            );
            for y in from.y as usize..to.y as usize {
                let row = Vec3::X + by_y * (y as f32 + 0.5 - a.y) + by_x * (0.5 - a.x);
                for x in from.x as usize..to.x as usize {
                    let shares = row + by_x * x as f32;
                    if shares.min_element() >= -1e-4
                        && sights[y * side + x]
                            .is_none_or(|(nearest, ..)| shares.dot(depths) > nearest)
                    {
                        sights[y * side + x] = Some((shares.dot(depths), number, triangle, shares));
                    }
                }
            }
        }
    }
    let decoded: [f32; 256] = std::array::from_fn(|byte| Color([byte as u8; 3]).linear().x);
    let colors = sights.iter().map(|sight| {
        sight
            .map_or(PANEL, |sight| {
                Color::from_linear(shade(model, coats, &meshes, sight, view, &decoded))
            })
            .0
    });
    sights
        .iter()
        .any(Option::is_some)
        .then(|| Picture::of(side, colors).halved())
}

/// `decoded` is the light of each byte of a colour map.
fn shade(
    model: &Model,
    coats: &[ResolvedMaterial],
    meshes: &[Vec<(Vec3, Vec3)>],
    (_, number, triangle, shares): Fragment,
    view: Quat,
    decoded: &[f32; 256],
) -> Vec3 {
    let (mesh, coat) = (&model.meshes[number], &coats[number]);
    let corners = mesh.triangles[triangle].map(|corner| corner as usize);
    let mean = |of: &dyn Fn(usize) -> Vec3| {
        of(corners[0]) * shares.x + of(corners[1]) * shares.y + of(corners[2]) * shares.z
    };
    let read = |ResolvedMap { picture, sampler }: &ResolvedMap| {
        let uvs = if sampler.uses_second_uvs {
            &mesh.second_uvs
        } else {
            &mesh.uvs
        };
        let uv =
            sampler.within_picture(mean(&|corner| uvs[corner].extend(0.0)).xy() * coat.repeats);
        picture.pixel(
            (uv.x * picture.width as f32) as usize,
            (uv.y * picture.height as f32) as usize,
        )
    };
    let light_of = |map: Option<&ResolvedMap>| {
        map.map(read).map_or(Vec3::ONE, |[red, green, blue, _]| {
            [red, green, blue]
                .map(|byte| decoded[usize::from(byte)])
                .into()
        })
    };

    let mut normal = mean(&|corner| meshes[number][corner].1).normalize_or(Vec3::Z);
    if let Some([x, y, z, _]) = coat.normal_map.as_ref().map(read) {
        let (tangent, [x, y, z]) = (
            mesh.tangents[corners[0]],
            [x, y, z].map(|byte| f32::from(byte) / 127.5 - 1.0),
        );
        let along = (view * tangent.truncate())
            .reject_from_normalized(normal)
            .normalize_or_zero();
        normal =
            (along * x + normal.cross(along) * tangent.w * y + normal * z).normalize_or(normal);
    }
    let color = coat.color.truncate()
        * mean(&|corner| mesh.colors[corner].truncate())
        * light_of(coat.color_map.as_ref());
    if coat.is_unlit {
        return color;
    }
    let (key, rim) = (vec3(-0.48, 0.64, 0.6), vec3(0.9, 0.2, -0.39));
    let light = vec3(1.0, 0.96, 0.88) * 1.5 * normal.dot(key).max(0.0)
        + vec3(0.6, 0.65, 1.0) * (0.7 * normal.dot(rim).max(0.0) + 0.3 + 0.12 * normal.y);
    let gleam = (1.0 - coat.roughness) * normal.dot((key + Vec3::Z).normalize()).max(0.0).powi(24);
    color * light
        + Vec3::splat(0.3).lerp(2.0 * color, coat.metal) * gleam
        + coat.glow * light_of(coat.glow_map.as_ref())
}
