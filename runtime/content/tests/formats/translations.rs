//! Gettext files, and the texts that they translate.

use content::{Language, Severity, Translations, Translator, english, message, plural, text};

use crate::*;

const FRENCH: &str = r#"# Un commentaire.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "Bell"
msgstr "Cloche fêlée"

msgid "{dodge} to flee $foe"
msgstr ""
"Fuyez $foe "
"avec {dodge}"

msgid "$count bell"
msgid_plural "$count bells"
msgstr[0] "$count cloche"
msgstr[1] "$count cloches"

#, fuzzy
msgid "Draft"
msgstr "Brouillon"

msgid "Blank"
msgstr ""
"#;

/// Each file is a mod's, in load order.
fn translator(language: &str, files: &[(&str, &[u8])]) -> (Translator, Vec<Problem>) {
    let problems = &mut Problems::default();
    let read = files.iter().map(|(name, bytes)| {
        let path = format!("lang/{name}.po");
        let files = ModFiles::of("toy", [("mod.ron", MANIFEST.as_bytes()), (&path, bytes)]);
        Arc::new(Package::read(files.unwrap(), problems).unwrap())
    });
    let translations = Translations::of(&read.collect::<Vec<_>>());
    let translator = translations.translator(&language.parse().unwrap(), problems);
    (translator, problems.iter().cloned().collect())
}

#[track_caller]
fn sound(language: &str, files: &[(&str, &[u8])]) -> Translator {
    let (translator, problems) = translator(language, files);
    assert!(problems.is_empty(), "{}", problems[0]);
    translator
}

fn bells(count: u32) -> String {
    plural!("$count bell", "$count bells", count)
}

#[test]
fn a_text_is_translated_before_its_arguments_are_put_in_and_so_are_they() {
    let french = sound("fr", &[("fr", FRENCH.as_bytes())]);
    let fleeing = |foe: &str| text!("{dodge} to flee $foe", foe);
    for (text, translated, plain) in [
        ("Bell".into(), "Cloche fêlée", "Bell"),
        ("BELL".into(), "CLOCHE FÊLÉE", "BELL"),
        ("Draft".into(), "Draft", "Draft"),
        ("Blank".into(), "Blank", "Blank"),
        (bells(0), "0 cloche", "0 bells"),
        (bells(1), "1 cloche", "1 bell"),
        (bells(2).to_uppercase(), "2 CLOCHES", "2 BELLS"),
        (
            fleeing("Bell"),
            "Fuyez Cloche fêlée avec {dodge}",
            "{dodge} to flee Bell",
        ),
        (
            fleeing(&bells(3)),
            "Fuyez 3 cloches avec {dodge}",
            "{dodge} to flee 3 bells",
        ),
        (
            fleeing("$foe"),
            "Fuyez $foe avec {dodge}",
            "{dodge} to flee $foe",
        ),
        (
            format!("{} · {}", bells(1), bells(2)),
            "1 cloche · 2 cloches",
            "1 bell · 2 bells",
        ),
        (message::verbatim("Bell"), "Bell", "Bell"),
        (message::capitals("Bell"), "CLOCHE FÊLÉE", "BELL"),
        (
            "It costs $5 or $more".into(),
            "It costs $5 or $more",
            "It costs $5 or $more",
        ),
    ] {
        assert_eq!(
            (&*french.render(&text), &*english(&text)),
            (translated, plain)
        );
    }
}

#[test]
fn a_language_has_as_many_plural_forms_as_its_file_says() {
    let file = |rule: &str, forms: &[&str]| {
        let forms = forms.iter().enumerate();
        let forms: String = forms
            .map(|(index, form)| format!("msgstr[{index}] \"{form}\"\n"))
            .collect();
        format!(
            "msgid \"\"\nmsgstr \"Plural-Forms: {rule}\\n\"\n\nmsgid \"$count bell\"\nmsgid_plural \"$count bells\"\n{forms}"
        )
    };
    let russian = file(
        "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);",
        &["$count колокол", "$count колокола", "$count колоколов"],
    );
    let russian = sound("ru", &[("ru", russian.as_bytes())]);
    assert_eq!(
        [1, 3, 5, 11, 21, 112].map(|count| russian.render(&bells(count))),
        [
            "1 колокол",
            "3 колокола",
            "5 колоколов",
            "11 колоколов",
            "21 колокол",
            "112 колоколов"
        ]
    );
    let japanese = file("nplurals=1; plural=0;", &["鐘$count個"]);
    let japanese = sound("ja", &[("ja", japanese.as_bytes())]);
    assert_eq!(japanese.render(&bells(4)), "鐘4個");
}

#[test]
fn a_file_as_people_save_it_reads_as_a_clean_one() {
    let utf16 = format!("\u{feff}{FRENCH}");
    let latin1 = FRENCH.replace("UTF-8", "ISO-8859-1");
    for bytes in [
        format!("\u{feff}{FRENCH}").into_bytes(),
        FRENCH.replace('\n', "\r\n").into_bytes(),
        FRENCH.replace("\"\n", "\"  \n").trim_end().into(),
        FRENCH.replace("\n\n", "\n").into_bytes(),
        FRENCH
            .replace("charset=UTF-8", "charset=CHARSET")
            .into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        latin1.chars().map(|letter| letter as u8).collect(),
    ] {
        let french = sound("fr", &[("fr", &bytes)]);
        assert_eq!(
            [
                french.render("Bell"),
                french.render(&bells(0)),
                french.render("Draft")
            ],
            ["Cloche fêlée", "0 cloche", "Draft"],
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_translation_with_a_wrong_placeholder_is_a_warning_and_the_english_is_shown() {
    let fleeing = text!("{dodge} to flee $foe", foe = "it");
    for (meant, typed, words) in [
        ("Fuyez $foe", "Fuyez $ennemi", "has an unknown `$ennemi`"),
        ("Fuyez $foe", "Fuyez", "lacks `$foe`"),
        (
            "avec {dodge}",
            "avec {esquive}",
            "has an unknown `{esquive}`",
        ),
    ] {
        let file = FRENCH.replace(meant, typed);
        let (french, problems) = translator("fr", &[("fr", file.as_bytes())]);
        assert_one(&problems, &file, "msgid \"{dodge}", words);
        assert_eq!(problems[0].severity, Severity::Warning);
        assert_eq!(french.render(&fleeing), "{dodge} to flee it");
        assert_eq!(french.render("Bell"), "Cloche fêlée");
    }
}

#[test]
fn each_other_mistake_in_a_file_is_marked_with_its_fix() {
    for (meant, typed, culprit, words) in [
        (
            "msgstr \"Cloche fêlée\"",
            "msgstr “Cloche”",
            "msgstr “",
            "straight double quotes",
        ),
        (
            "msgstr[1] \"$count cloches\"\n",
            "",
            "msgid \"$count",
            "doesn't have 2 forms",
        ),
        ("(n > 1)", "(n >", "msgid \"$count", "`Plural-Forms`"),
        (
            "nplurals=2",
            "nplurals=4000000000",
            "msgid \"$count",
            "`Plural-Forms`",
        ),
        (
            "\"Blank\"\nmsgstr \"\"",
            "\"Bell\" \nmsgstr \"Autre\"",
            "msgid \"Bell\" ",
            "translated twice",
        ),
    ] {
        let file = FRENCH.replace(meant, typed);
        assert_one(
            &translator("fr", &[("fr", file.as_bytes())]).1,
            &file,
            culprit,
            words,
        );
    }
}

#[test]
fn a_regions_own_file_comes_first_and_then_the_later_mods() {
    let bell = |word: &str| format!("msgid \"Bell\"\nmsgstr \"{word}\"\n");
    let [first, second, regional] = ["first", "second", "regional"].map(bell);
    let files = [
        ("pt-br", regional.as_bytes()),
        ("pt", first.as_bytes()),
        ("pt", second.as_bytes()),
    ];
    let read = |language, files| sound(language, files).render("Bell");
    assert_eq!(
        ["pt_BR.UTF-8", "pt-PT", "PT", "en_GB", "de"].map(|language| read(language, &files)),
        ["regional", "second", "second", "Bell", "Bell"]
    );
    assert_eq!(read("pt", &files[..1]), "regional");
    assert!("french".parse::<Language>().is_err());
}
