//! Whole games, which every process must end agreeing on.

use super::proxy::Proxy;
use super::*;

const VALLEY: &str = "valley:drowned-valley";

/// A server and two guests who each play as `how` says. With a `proxy`, it is cut once they have begun.
fn three_processes(desk: &Desk, serving: &str, how: &str, proxy: Option<&Proxy>) -> Value {
    let (host, join) = desk.serve(&format!("{serving} --players 2"));
    let first = desk.start(&format!("{join} --json {how}"));
    first.says("Found the host");
    let guest = desk.start(&format!("{join} --json {how}"));
    host.says("Player 2 has joined");
    proxy.inspect(|proxy| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        proxy.cut();
    });
    let report = agreed([host, first, guest]);
    proxy.inspect(|proxy| proxy.has_troubled(3));
    report
}

fn has_flag(report: &Value, flag: &str) -> bool {
    report["flags"].as_array().unwrap().contains(&flag.into())
}

#[test]
fn bots_purge_the_courtyard_through_the_relay_and_through_a_bad_network() {
    let desk = Desk::with(&[]);
    let (_relay, address) = desk.relay();
    let proxy = Proxy::before(&address);
    for (address, proxy) in [(&address, None), (&proxy.address, Some(&proxy))] {
        let serving = format!(
            "base:first-room --relay {address} --until-over --seconds 300 --record run.replay"
        );
        let report = three_processes(&desk, &serving, "--bot expert", proxy);
        assert_eq!(
            (
                &report["outcome"],
                report["players"].as_array().unwrap().len()
            ),
            (&"won".into(), 2)
        );
        assert_eq!(desk.json("replay run.replay"), report);
    }
}

#[test]
fn a_script_mod_runs_on_the_host_for_guests_who_have_a_translation_that_it_lacks() {
    let desk = Desk::with(&[]);
    desk.run("mod install idol --yes").succeeds();
    let (_relay, address) = desk.relay();
    let serving = format!("idol:sanctum --relay {address} --until-over --seconds 300");
    let with_french = format!(
        "--bot expert --mod {}",
        checkout().join("examples/mods/francais").display()
    );
    let report = three_processes(&desk, &serving, &with_french, None);
    assert_eq!(report["outcome"], "won");
    assert!(
        report["toasts"]
            .as_array()
            .unwrap()
            .iter()
            .any(|toast| toast["text"] == "IT BURNS")
    );
}

/// Each stretch goes on from a save, which two local inputs have played up to.
#[test]
#[ignore = "it takes over a minute"]
fn the_valleys_second_wheel_and_its_vote_work_between_processes() {
    let pair = text(&checkout().join("mods/valley/tests/pair.ron"));
    let before = |step: &str, partners: &str| {
        let (own, partner) = pair.split_once("partner:").unwrap();
        let own = own.split_once("BotUntil").unwrap().0;
        format!(
            "{own} {step}], partner: {}])",
            partner.split_once(partners).unwrap().0
        )
    };
    let stretches = [
        (
            before(
                r#"BotUntil(Expert, Flags("pins"), 600), GoTo("west-wheel", 3)"#,
                r#"Use("east-wheel")"#,
            ),
            r#"(script: [Use("west-wheel"), Wait(4), Expect(Flags("!sluice-stirs")), Until(Flags("sluice-stirs"), 30)],
                partner: [GoTo("east-wheel", 3), Wait(6), Use("east-wheel"), Until(Flags("sluice-stirs"), 30)])"#,
            ("sluice-stirs", 35),
        ),
        (
            before(
                r#"BotUntil(Expert, Flags("warden-down"), 1200), GoTo("spillway-wheel", 3)"#,
                r#"Use("lock")"#,
            ),
            r#"(script: [Use("spillway-wheel"), Talk(["spillway"]), Until(Toast("THE WATER WAITS"), 12), Expect(Flags("!ending")),
                    Use("spillway-wheel"), Talk(["spillway"]), Until(Flags("ending"), 9)],
                partner: [GoTo("spillway-wheel", 3), Until(Toast("THE WATER WAITS"), 20), Until(Hud("YOUR PARTNER WOULD OPEN"), 9),
                    Use("spillway-wheel"), Talk(["spillway"])])"#,
            ("spillway", 30),
        ),
    ];
    for (approach, stretch, (flag, seconds)) in stretches {
        let desk = Desk::with(&[("approach.ron", &approach), ("pair.ron", stretch)]);
        assert!(!has_flag(
            &desk.json(&format!(
                "run {VALLEY} --script approach.ron --save there.save"
            )),
            flag
        ));
        let (_relay, address) = desk.relay();
        let proxy = Proxy::before(&address);
        let serving = format!(
            "{VALLEY} --load there.save --relay {} --seconds {seconds}",
            proxy.address
        );
        assert!(has_flag(
            &three_processes(&desk, &serving, "--script pair.ron", Some(&proxy)),
            flag
        ));
    }
}

fn cross_the_valley(is_foul: bool) {
    let desk = Desk::with(&[(
        "pair.ron",
        &text(&checkout().join("mods/valley/tests/pair.ron")),
    )]);
    let (_relay, address) = desk.relay();
    let proxy = is_foul.then(|| Proxy::before(&address));
    let address = proxy.as_ref().map_or(&address, |proxy| &proxy.address);
    let serving = format!("{VALLEY} --relay {address} --until-over --seconds 1500");
    assert_eq!(
        three_processes(&desk, &serving, "--script pair.ron", proxy.as_ref())["outcome"],
        "won"
    );
}

#[test]
#[ignore = "it is played in real time, for about ten minutes"]
fn scripts_cross_the_whole_valley_through_the_relay() {
    cross_the_valley(false);
}

#[test]
#[ignore = "it is played in real time, for about ten minutes"]
fn scripts_cross_the_whole_valley_through_a_bad_network() {
    cross_the_valley(true);
}

#[cfg(unix)]
#[test]
fn a_guest_who_is_killed_comes_back_and_is_told_when_the_host_stops() {
    let desk = Desk::with(&[]);
    let (host, join) = desk.serve("base:first-room --listen 127.0.0.1:0 --record run.replay");
    let first = desk.start(&format!("{join} --seconds 600"));
    host.says("Player 1 has joined");
    drop(first);
    let again = desk.start(&format!("{join} --seconds 600 --json"));
    host.says("Player 1 is back");
    again.says("Playing");
    host.interrupt();
    again.says("the host has ended the game");
    let report = agreed([host, again]);
    assert_eq!(report["players"].as_array().unwrap().len(), 1);
    assert_eq!(desk.json("replay run.replay"), report);
}

#[test]
fn a_server_that_is_to_stop_when_it_is_over_does_so_though_the_last_guest_has_left() {
    let desk = Desk::with(&[
        ("duel.ron", DUEL),
        ("win.ron", r#"[BotUntil(Expert, Won, 200), Expect(Lost)]"#),
    ]);
    let (host, join) = desk.serve("duel.ron --listen 127.0.0.1:0 --until-over");
    desk.run(&format!("{join} --script win.ron"))
        .ends(1, &["the run is won, not lost"]);
    assert_eq!(agreed([host])["outcome"], "won");
}
