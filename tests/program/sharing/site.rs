//! The website that `mod index` writes.

use super::*;

#[test]
fn an_authors_words_stay_text_in_every_page_and_in_the_feed() {
    const NASTY: &str = "<script>alert(1)</script><img src=x onerror=alert(1)>]]>";
    let desk = Desk::of_an_author();
    desk.write("hall/mod.ron", &format!(r#"(id: "hall", name: "{NASTY}", version: "1.0.0", api: "1.1", description: "{NASTY}\u{{1}}", authors: ["{NASTY}"], license: "{NASTY}", depends: {{ "base": "1" }})"#));
    desk.edit("hall/rooms/hall.ron", "The Hall", NASTY);
    desk.write(
        "hall/patches.ron",
        r#"[(kind: "base:knight", props: { "attack_reach": 5 })]"#,
    );
    desk.write("hall/README.md", &format!("\u{feff}# About\r\n\r\n{NASTY}\n\n*so* <iframe src=x> [a](javascript:alert(1)) [b](https://example.org) ![c](https://example.org/c.png) <JavaScript:alert(1)>"));
    desk.run("mod pack hall --out site/").succeeds();
    desk.run("mod index site").succeeds();
    for name in [
        "index.html",
        "pages/hall.html",
        "pages/all.list.html",
        "feed.xml",
    ] {
        let page = desk.read(&format!("site/{name}")).to_lowercase();
        assert!(page.contains("&lt;script&gt;"), "{name}");
        for live in [
            "<script>",
            "<img src=x",
            "<iframe",
            "=\"javascript:",
            "c.png",
            "\u{1}",
            "]]>",
        ] {
            assert!(!page.contains(live), "`{live}` is in {name}");
        }
    }
    let page = desk.read("site/pages/hall.html");
    for words in [
        "<h2>About</h2>",
        "<em>so</em>",
        "href=\"https://example.org\"",
        "attack_reach",
        "mod install hall",
        "unsigned",
    ] {
        assert!(page.contains(words), "no `{words}` in {page}");
    }
}

#[test]
fn a_page_of_the_users_own_is_kept_and_a_mod_that_has_gone_loses_its_page() {
    let desk = Desk::of_an_author();
    desk.write("site/index.html", "Mine");
    desk.run("mod pack hall --out site/").succeeds();
    desk.run("mod index site")
        .ends(0, &["index.html` wasn't written by the game"]);
    assert!(desk.read("site/index.html") == "Mine" && desk.path("site/pages/hall.html").exists());
    std::fs::remove_file(desk.path("site/hall-1.0.0.zip")).unwrap();
    desk.run("mod index site").succeeds();
    assert!(!desk.path("site/pages/hall.html").exists());
}
