//! `nightfalls mod key`

use std::path::PathBuf;

use content::Problem;
use library::Author;

use crate::arguments::mods;
use crate::terminal::printing;

#[derive(clap::Subcommand)]
pub enum Key {
    /// Make your key now, for `mod pack` to sign with, or change the name that goes with it
    New {
        /// The name on your records, and on your mods that list no authors
        #[arg(long)]
        name: Option<String>,
    },
    /// Write a copy of your secret key, to keep somewhere safe
    Backup { file: PathBuf },
    /// Sign with the key in a backup from now on; the one that you have is kept beside it
    Restore { file: PathBuf },
    /// Make a new key, and have your current key name it as its successor
    Replace,
}

/// The user's key. If they have none, it makes one and says so.
pub fn for_signing(name: Option<&str>) -> Result<Author, Problem> {
    let (author, is_new) = Author::find_or_make(&mods::home()?, name)?;
    if is_new {
        printing::aside(authoring::NEW_KEY);
    }
    Ok(author)
}

fn in_words(author: &Author) -> String {
    let name = match author.name() {
        "" => String::new(),
        name => format!("\nname         {}", content::printable(name)),
    };
    format!(
        "key          {}\nfingerprint  {}{name}",
        author.key(),
        author.key().fingerprint()
    )
}

pub fn run(change: Option<Key>) -> Result<(), Problem> {
    let home = mods::home()?;
    let none = || {
        Problem::error("you have no key yet")
            .help("your first `mod publish` makes one, and so does `mod key new`")
    };
    let own = || Author::find(&home)?.ok_or_else(none);
    let (author, old) = match change {
        None => (own()?, None),
        Some(Key::New { name }) => {
            let (author, is_new) = Author::find_or_make(&home, name.as_deref())?;
            printing::aside(if is_new {
                authoring::NEW_KEY
            } else {
                "You have a key already, and it is kept."
            });
            (author, None)
        }
        Some(Key::Backup { file }) => {
            own()?.back_up(&file)?;
            return printing::result(&format!(
                "wrote {}; whoever has it can publish as you",
                printing::path(&file)
            ));
        }
        Some(Key::Restore { file }) => Author::restore(&home, &file)?,
        Some(Key::Replace) => {
            let replaced = own()?.replace(&home)?;
            printing::aside(
                "Back up the new key. A hub retires the old one when you next send it something.",
            );
            replaced
        }
    };
    if let Some(old) = old {
        printing::aside(format!("Your earlier key is kept in {}", old.display()));
    }
    printing::result(&in_words(&author))
}
