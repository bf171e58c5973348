//! Writing an index never loses what someone else put in its file.

use crate::*;

#[test]
fn an_index_file_that_this_release_did_not_write_is_left_as_it_is() {
    let player = Player::with_index(&[]);
    let file = player.path("index/index.json");
    let own = std::fs::read_to_string(&file).unwrap();
    for (text, reason) in [
        (r#"{ "name": "my site" }"#.into(), "is not an index of mods"),
        ("<html>".into(), "is not an index of mods"),
        (
            own.replace(r#""format": 1"#, r#""format": 2"#),
            "later release",
        ),
        (own.replace(r#""api""#, r#""rating": 5, "api""#), "`rating`"),
    ] {
        let text: String = text;
        std::fs::write(&file, &text).unwrap();
        let mut problems = Problems::default();
        assert_eq!(
            library::write_index(&player.path("index"), &mut problems),
            None
        );
        assert!(said(&problems).contains(reason), "{}", said(&problems));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
    std::fs::write(&file, format!("\u{feff}{}", own.replace('\n', "\r\n"))).unwrap();
    let listed = library::write_index(&player.path("index"), &mut Problems::default());
    assert_eq!(listed, Some(1));
}

#[test]
fn a_listed_version_whose_zip_has_changed_gets_a_warning() {
    let player = Player::with_index(&[("a 1.0.0", "")]);
    let changed = zip_of("a 1.0.0", r#"license: "MIT""#, &[]);
    std::fs::write(player.path("index/a 1.0.0.zip"), changed).unwrap();
    let mut problems = Problems::default();
    library::write_index(&player.path("index"), &mut problems).unwrap();
    assert!(said(&problems).contains("has changed since it was listed"));
}
