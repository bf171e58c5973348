//! Guests who get the host's mods from the host.

use super::proxy::Proxy;
use super::*;

#[test]
fn a_guest_with_an_empty_home_finishes_a_modded_room_through_a_bad_network() {
    let (hosts, guests) = (Desk::with(&[]), Desk::with(&[]));
    hosts.copy_in("examples/mods/idol", "idol");
    // Noise doesn't deflate, so these 1.5 MiB are still on their way when the connection is cut.
    let mut noise = vec![0; 3 << 19];
    blake3::Hasher::new().finalize_xof().fill(&mut noise);
    std::fs::create_dir_all(hosts.path("idol/textures")).unwrap();
    image::save_buffer(
        hosts.path("idol/textures/noise.png"),
        &noise,
        1024,
        512,
        image::ColorType::Rgb8,
    )
    .unwrap();
    let (_relay, address) = hosts.relay();
    let proxy = Proxy::before(&address);
    let (host, join) = hosts.serve(&format!(
        "idol:sanctum --mod idol --relay {} --until-over --seconds 300",
        proxy.address
    ));
    let guest = guests.start(&format!("{join} --yes --bot expert --json"));
    guest.says("Getting the host's mods: 25%");
    proxy.cut();
    assert_eq!(agreed([host, guest])["outcome"], "won");
    proxy.has_troubled(2);
    assert!(
        !guests.run("mod list").succeeds().out.contains("idol")
            && !guests.path("home/data/mods").exists()
    );
}

#[test]
fn a_mod_that_is_edited_while_serving_reaches_a_guest_who_had_their_own_copy() {
    let desk = Desk::with(&[]);
    desk.run("mod new cave --data").succeeds();
    desk.run("mod pack cave --out cave.zip").succeeds();
    let (host, join) = desk.serve("cave:lair --mod cave --listen 127.0.0.1:0");
    let guest = desk.start(&format!("{join} --mod cave.zip --seconds 600 --json"));
    guest.says("Playing");
    desk.write(
        "cave/kinds/lamp.ron",
        r#"(like: "base:light", name: "Lamp")"#,
    );
    desk.edit("cave/rooms/lair.ron", "base:light", "cave:lamp");
    guest.says("Got the host's mods");
    host.interrupt();
    let report = agreed([guest, host]);
    assert!(
        report["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["kind"] == "cave:lamp"),
        "{report}"
    );
}
