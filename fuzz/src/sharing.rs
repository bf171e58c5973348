//! What hubs and authors send: signatures, indexes and the text of a mod's page.

use library::{About, Author, Home, INDEX_FILE, Purpose, Signature, Site, listings_in};

use crate::{Reader, mangling};

const SIGNED: &[u8] = b"a zip";
const INDEX: &[u8] = include_bytes!("../../tests/released/1.1.0/mods/index.json");
const README: &[u8] = include_bytes!("../../mods/keep/README.md");

pub const SIGNATURES: Reader = Reader {
    name: "signatures",
    samples: || signatures().expect("a key can be made in an empty folder"),
    mangle: mangling::raw,
    read: |bytes| {
        let signature = String::from_utf8_lossy(bytes).parse::<Signature>();
        signature.is_ok_and(|signature| {
            signature.verify(SIGNED, Purpose::Mod);
            assert!(signature.verify(b"another", Purpose::Mod).is_none());
            true
        })
    },
};

pub const INDEXES: Reader = Reader {
    name: "indexes",
    samples: || {
        vec![
            INDEX.into(),
            include_bytes!("../../tests/released/1.0.0/mods/index.json").into(),
        ]
    },
    mangle: mangling::text,
    read: |index| write_site(index, README).is_some(),
};

pub const PAGES: Reader = Reader {
    name: "pages",
    samples: || vec![README.into()],
    mangle: mangling::raw,
    read: |readme| write_site(INDEX, readme).is_some(),
};

/// By a key, and by its successor.
fn signatures() -> Option<Vec<Vec<u8>>> {
    let folder = tempfile::tempdir().ok()?;
    let home = Home::within(folder.path());
    let (first, _) = Author::find_or_make(&home, None).ok()?;
    let (second, _) = first.replace(&home).ok()?;
    let sign = |author: Author| Some(author.sign(SIGNED, Purpose::Mod).ok()?.text().into());
    [first, second].into_iter().map(sign).collect()
}

fn write_site(index: &[u8], readme: &[u8]) -> Option<()> {
    let folder = tempfile::tempdir().expect("there is a folder for such files");
    std::fs::write(folder.path().join(INDEX_FILE), index).expect("it was just made");
    let (listings, site) = (
        listings_in(folder.path()).ok()?,
        Site::in_folder(folder.path()),
    );
    let about = About {
        readme: str::from_utf8(readme).ok()?.into(),
        changes: Vec::new(),
    };
    site.write_front(listings.iter().collect()).ok()?;
    site.write_page(&Vec::from_iter(&listings), &about, &|_| true)
        .ok()
}
