//! `nightfalls playtest`

use serde_json::json;

use crate::*;

#[test]
fn the_first_room_is_won_300_times_by_default() {
    let found = Desk::with(&[]).json("playtest base:first-room");
    assert_eq!(
        (&found["runs"], &found["win_rate"], &found["deathless_rate"]),
        (&json!(300), &json!(1.0), &json!(1.0))
    );
    // Wilson's lower bound for all of n is n / (n + 1.96²).
    assert_eq!(found["win_interval"], json!([0.9874, 1]));
    let [least, median, most] =
        ["min", "median", "max"].map(|name| found[format!("{name}_seconds")].as_f64().unwrap());
    assert!(least < median && median < most);
}

#[test]
fn there_is_a_group_for_each_skill_with_each_choice_and_hits_to_die_follow_from_the_data() {
    let desk = Desk::with(&[]);
    desk.run("mod install waves").succeeds();
    let found = desk.json(
        "playtest waves:arena --runs 3 --seconds 100 --bot expert,novice --by waves:difficulty",
    );
    let groups = found["groups"].as_array().unwrap();
    let labels = groups.iter().map(|group| {
        format!("{} {}", group["bot"], group["settings"]["waves:difficulty"]).replace('"', "")
    });
    assert_eq!(
        labels.collect::<Vec<_>>(),
        [
            "novice easy",
            "novice normal",
            "novice hard",
            "expert easy",
            "expert normal",
            "expert hard"
        ]
    );
    assert_eq!(
        (
            &found["runs"],
            &found["unfinished"],
            &found["median_seconds"]
        ),
        (&json!(18), &json!(18), &json!(null))
    );
    // A bite takes 4 of 100.
    let (hard, bites) = (&groups[2], &groups[2]["damage"][0]);
    assert_eq!(
        (
            &bites["source"],
            &bites["hits_to_die"],
            &hard["hits_to_die"]
        ),
        (&json!("waves:husk bite"), &json!(25), &json!(25))
    );
    assert!(hard["damage_per_run"].as_f64() > groups[0]["damage_per_run"].as_f64());
    for (arguments, code, words) in [
        ("--by waves:dificulty", 1, "did you mean `difficulty`?"),
        ("--by waves:difficulty=easy,hrd", 1, "did you mean `hard`?"),
        (
            "--by finesse:window",
            1,
            "`finesse` doesn't run in this room",
        ),
        (
            "--by waves:difficulty --against-set waves:difficulty=hard",
            1,
            "is given again",
        ),
        (
            "--against-without waves",
            1,
            "the second side (without waves) can't be played",
        ),
        ("--runs 0", 2, "--runs"),
        ("--runs 1000000 --bot fair,novice", 1, "2000000 runs in all"),
        ("--report duel.ron", 2, "`.html`"),
        ("--report no/such/folder.html", 1, "can't write the report"),
        ("--against-without wavs", 1, "no mod `wavs` to leave out"),
        ("--against-profile calm", 1, "no profile `calm`"),
    ] {
        desk.run(&format!("playtest waves:arena {arguments}"))
            .ends(code, &[words]);
    }
}

#[test]
fn a_room_is_compared_with_another_or_with_itself_under_other_mods() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    desk.patch("tough", "corruption", r#""health": 6"#);
    let change = |arguments: &str| {
        let found = desk.json(&format!("playtest base:first-room --runs 10 {arguments}"));
        found["against"]["change"]["seconds"].as_f64().unwrap()
    };
    assert_eq!(change("--against base:first-room"), 0.0);
    assert!(change("--against duel.ron") < -2.0);
    let longer = change("--against tough");
    assert!(longer > 5.0);
    desk.run("mod profile new hard").succeeds();
    desk.run("mod install tough").succeeds();
    assert_eq!(
        [
            change("--against-without tough"),
            change("--against-profile default")
        ],
        [-longer; 2]
    );
    let said = desk
        .run("playtest base:first-room --runs 10 --against-without tough")
        .succeeds()
        .out;
    assert!(
        said.contains("(without tough), fair: 10 runs") && said.contains("Compared with the first"),
        "{said}"
    );
}

#[test]
fn the_report_is_one_file_in_which_a_name_full_of_markup_is_text() {
    let name =
        r#"</title><script>alert(1)</script><img src=x onerror=\"alert(2)\"> &amp; \u{1b}[2J"#;
    let room = DUEL
        .replace("Duel", name)
        .replace("\"left\"", "\"<svg/onload=alert(3)>\"")
        .replace(r#""health": 5"#, r#""health": 5, "reach": 3, "drain": 50"#);
    let desk = Desk::with(&[("<b>.ron", &room)]);
    let said = desk
        .run("playtest <b>.ron --runs 5 --against base:first-room --report it.html")
        .succeeds();
    let page = desk.read("it.html");
    assert!(page.contains("<h1>&lt;/title&gt;&lt;script&gt;alert(1)&lt;/script&gt;&lt;img src=x onerror=&quot;alert(2)&quot;&gt; &amp;amp; "));
    for forbidden in [
        "<script", "<img", "<svg/", "<b>.ron", "<link", "href=", "url(", "\x1b",
    ] {
        assert!(!page.contains(forbidden), "{forbidden}");
    }
    assert!(
        page.contains(r#"<circle class="death""#)
            && page.contains(r#"<polygon class="wall""#)
            && !said.out.contains('\x1b')
    );
}
