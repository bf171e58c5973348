//! glTF files, read and written. Theirs face +Z and ours face north, so each is turned round on the way.

mod accessors;
mod file;
mod materials;
mod meshes;
mod motions;
mod nodes;
mod skins;
mod textures;
mod writing;

use content::{Asset, FileBytes, Model, Motion, Problem, SideFile};
use serde::{Deserialize, Serialize};

use file::File;
pub(crate) use motions::MOST_JOINTS;
use textures::PictureFile;
pub(crate) use writing::{write_model, write_motion};

/// What is wrong, in words that name the field.
type Reason = String;

/// What was read of a file, and each thing of the file's that it lacks, as the end of "… has".
#[derive(Serialize, Deserialize)]
pub(crate) struct Imported<T> {
    pub read: T,
    dropped: Vec<String>,
}

/// A model with no pictures yet, and where those are.
#[derive(Serialize, Deserialize)]
pub(crate) struct BareModel(Model, Vec<PictureFile>);

fn explain(asset: &Asset) -> impl Fn(Reason) -> Problem {
    move |reason| {
        Problem::error(format!("`{}` can't be used: {reason}", asset.path))
            .help("copy any missing file into the mod; or import it in Blender, and export it as binary glTF 2.0 (`.glb`) with no compression or instancing")
    }
}

/// The file that `field` of a glTF file calls `uri`.
fn side_file<'a>(asset: &'a Asset, uri: &str, field: &str) -> Result<&'a FileBytes, Reason> {
    let shown = content::brief(uri, 200);
    match asset.side_files.get(uri) {
        Some(SideFile::Found(_, bytes)) => Ok(bytes),
        Some(SideFile::OutsideTheMod) => Err(format!(
            "`{field}` is in `{shown}`, which is outside the mod"
        )),
        Some(SideFile::Missing) | None => Err(format!(
            "`{field}` is in `{shown}`, which is missing from the mod"
        )),
    }
}

impl<T> Imported<T> {
    pub fn warnings(&self, asset: &Asset) -> impl Iterator<Item = Problem> {
        self.dropped.iter().map(|what| {
            Problem::warning(format!(
                "`{}` has {what}, which the game leaves out",
                asset.path
            ))
            .help("the rest of the file is used; to clear this warning, export without that")
        })
    }
}

impl BareModel {
    pub fn with_pictures(self, asset: &Asset) -> Result<Model, Problem> {
        let Self(mut model, files) = self;
        let pictures = files.into_iter().map(|file| match file {
            PictureFile::Embedded(bytes) => Ok(bytes.into_vec().into()),
            PictureFile::Beside { uri, image } => {
                side_file(asset, &uri, &format!("images[{image}]")).cloned()
            }
        });
        model.pictures = pictures.collect::<Result<_, _>>().map_err(explain(asset))?;
        Ok(model)
    }
}

pub(crate) fn read_model(asset: &Asset) -> Result<Imported<BareModel>, Problem> {
    let read = File::open(asset).and_then(|file| {
        let mut dropped = file.dropped.clone();
        let (model, pictures) = meshes::model(&file, &mut dropped)?;
        Ok(Imported {
            read: BareModel(model, pictures),
            dropped: dropped.into_iter().collect(),
        })
    });
    read.map_err(explain(asset))
}

/// Each with its name, which no other has.
pub(crate) fn read_motions(asset: &Asset) -> Result<Imported<Vec<(String, Motion)>>, Problem> {
    let read = File::open(asset).and_then(|file| {
        let mut dropped = file::Dropped::new();
        Ok(Imported {
            read: motions::all(&file, &mut dropped)?,
            dropped: dropped.into_iter().collect(),
        })
    });
    read.map_err(explain(asset))
}
