//! glTF files, read and written. Theirs face +Z and ours face north, so each is turned round on the way.

mod file;
mod meshes;
mod motions;
mod nodes;
mod writing;

use content::{Asset, Model, Motion, Problem};

use file::File;
pub(crate) use motions::MOST_JOINTS;
pub(crate) use writing::{write_model, write_motion};

/// What is wrong, in words that name the field.
type Reason = String;

fn explain(asset: &Asset) -> impl Fn(Reason) -> Problem {
    move |reason| {
        Problem::error(format!("`{}` can't be used: {reason}", asset.path))
            .help("export it again as binary glTF 2.0 (`.glb`), with no compression")
    }
}

pub(crate) fn read_model(asset: &Asset) -> Result<Model, Problem> {
    File::open(&asset.bytes)
        .and_then(|file| meshes::model(&file))
        .map(crate::model::complete)
        .and_then(
            |model| match (model.bounds.1 - model.bounds.0).max_element() > 0.0 {
                true => Ok(model),
                false => Err("its `meshes` have no size".into()),
            },
        )
        .map_err(explain(asset))
}

/// Each with its name, which no other has.
pub(crate) fn read_motions(asset: &Asset) -> Result<Vec<(String, Motion)>, Problem> {
    File::open(&asset.bytes)
        .and_then(|file| motions::all(&file))
        .map_err(explain(asset))
}
