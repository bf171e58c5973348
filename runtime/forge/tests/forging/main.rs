//! Recipes and imported files, built. Expected values come from geometry, anatomy and the manual.
#![cfg(test)]

mod blending;
mod caching;
mod characters;
mod clips;
#[path = "../../../../tests/support/gltf.rs"]
mod gltf;
mod gltf_features;
mod gltf_files;
mod kits;
mod meshes;
mod nodes;
mod sound_files;
mod sounds;
mod textures;

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Catalogue, ModFiles, Model, Motion, Package, Problems};
use forge::{BuildResult, BuiltAsset, Clip, Forge, MaterialLibrary};
use glam::{Affine3A, Vec3, vec3};
use gltf::Gltf;
use serde_json::json;

const MANIFEST: &str = r#"(id: "toy", name: "Toy", version: "1.0.0", api: "1.1")"#;

type Files<'a, B> = &'a [(&'a str, B)];

fn package(files: Files<impl AsRef<[u8]>>) -> Package {
    let lacks_manifest = files.iter().all(|(name, _)| *name != "mod.ron");
    let manifest = lacks_manifest.then_some(("mod.ron", MANIFEST.as_bytes()));
    let files = (files.iter().map(|(name, bytes)| (*name, bytes.as_ref()))).chain(manifest);
    Package::read(
        ModFiles::of("toy", files).unwrap(),
        &mut Problems::default(),
    )
    .unwrap()
}

fn said(problems: &Problems) -> String {
    problems
        .iter()
        .map(|problem| problem.to_string() + "\n")
        .collect()
}

/// What comes of the first of `files`.
fn made(files: Files<impl AsRef<[u8]>>) -> BuildResult {
    let all = Forge::default().everything(&package(files));
    all.into_iter()
        .find(|made| {
            files[0]
                .0
                .starts_with(&format!("{}/{}.", made.folder, made.name))
        })
        .unwrap()
}

/// The same, which must have no problems.
#[track_caller]
fn sound(files: Files<impl AsRef<[u8]>>) -> BuiltAsset {
    let made = made(files);
    assert_eq!(said(&made.problems), "");
    made.thing.unwrap()
}

/// Asserts that the first of `files` can't be built, for a reason that has `words` and points at `culprit`.
#[track_caller]
fn assert_refused(files: Files<&str>, culprit: &str, words: &str) {
    let made = made(files);
    let (problem, all) = (made.problems.first(), said(&made.problems));
    assert!(
        made.thing.is_none() && all.contains(words),
        "wanted `{words}` in\n{all}"
    );
    let (path, line, column) = problem.position().unwrap();
    let marked: String = files[0]
        .1
        .lines()
        .nth(line - 1)
        .unwrap()
        .chars()
        .skip(column - 1)
        .collect();
    assert!(
        path.ends_with(files[0].0) && marked.starts_with(culprit) && problem.help.is_some(),
        "wanted `{culprit}` marked in\n{all}"
    );
}

/// As a game has it, and what is wrong with that.
fn with_assets(files: Files<impl AsRef<[u8]>>) -> (Catalogue, String) {
    let problems = &mut Problems::default();
    let mut catalogue = Catalogue::merge(&[package(files).into()], problems);
    Forge::default().link_assets(&mut catalogue, problems);
    (catalogue, said(problems))
}

/// The kind `toy:it`, whose file is `text`, among `files`. Nothing must be wrong with it.
#[track_caller]
fn kind(text: &str, files: Files<Vec<u8>>) -> Arc<content::Kind> {
    let (catalogue, problems) = with_assets(&[&[("kinds/it.ron", text.into())], files].concat());
    assert_eq!(problems, "");
    catalogue.find("toy:it").unwrap().clone()
}

/// A PNG file of these pixels, in a row.
fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let (width, bytes) = (pixels.len(), pixels.concat());
    forge::Picture {
        width,
        height: 1,
        bytes,
    }
    .png()
}

/// All that `nightfalls forge` writes.
fn exported(files: Files<&str>) -> BTreeMap<String, Vec<u8>> {
    let (all, (catalogue, _)) = (
        Forge::default().everything(&package(files)),
        with_assets(files),
    );
    forge::files(
        &all,
        &catalogue,
        &mut MaterialLibrary::default(),
        &mut Problems::default(),
    )
}

#[track_caller]
fn model(files: Files<impl AsRef<[u8]>>) -> Arc<Model> {
    let BuiltAsset::Model(model) = sound(files) else {
        panic!("it is no model")
    };
    model
}

fn clip(recipe: &str) -> Arc<Clip> {
    let made = made(&[("clips/a.ron", recipe)]);
    let Some(BuiltAsset::Clip(clip)) = made.thing else {
        panic!("{}", said(&made.problems))
    };
    clip
}

fn bone(motion: &Motion, frame: usize, name: &str) -> Affine3A {
    motion.skeleton.place(&motion.frames[frame])[motion.skeleton.find(name).unwrap()]
}

fn place(motion: &Motion, frame: usize, name: &str) -> Vec3 {
    bone(motion, frame, name).translation.into()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!(
        (actual - expected).abs() <= within,
        "{actual} is not within {within} of {expected}"
    );
}

#[track_caller]
fn assert_at(actual: Vec3, expected: Vec3, within: f32) {
    assert!(
        actual.distance(expected) <= within,
        "{actual} is not within {within} of {expected}"
    );
}
