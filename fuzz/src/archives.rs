//! Mods' zips.

use std::io::{Cursor, Write};

use library::Library;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::games::{attempt, example};
use crate::{Reader, mangling};

pub const ARCHIVES: Reader = Reader {
    name: "archives",
    samples: || {
        let ways = [
            ("", CompressionMethod::Stored),
            ("thorns/", CompressionMethod::Deflated),
        ];
        ways.map(|(folder, method)| zipped(folder, method).expect("memory takes any bytes"))
            .into()
    },
    mangle: mangling::raw,
    read: |bytes| {
        let mut file = tempfile::NamedTempFile::new().expect("there is a folder for such files");
        file.write_all(bytes).expect("it was just made");
        attempt(|problems| Library::default().add_path(file.path(), problems)).is_some()
    },
};

fn zipped(folder: &str, method: CompressionMethod) -> zip::result::ZipResult<Vec<u8>> {
    let (mut zip, package) = (ZipWriter::new(Cursor::new(Vec::new())), example("thorns"));
    for (path, bytes) in package
        .files
        .files
        .iter()
        .filter(|(path, _)| path.ends_with(".ron"))
    {
        zip.start_file(
            format!("{folder}{path}"),
            SimpleFileOptions::default().compression_method(method),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
