//! A relay's address, as people give it.

use net::Endpoint;

#[test]
fn each_way_of_writing_an_address_is_the_same_relay() {
    let shown = |typed: &str, key: &str| Endpoint::new(typed, key).unwrap().to_string();
    for typed in [
        "abc.supabase.co",
        " https://ABC.supabase.co/\n",
        "wss://abc.supabase.co/realtime/v1",
        "https://abc.supabase.co/rest/v1/",
        "wss://abc.supabase.co/realtime/v1/websocket",
    ] {
        assert_eq!(shown(typed, "secret"), "https://abc.supabase.co");
    }
    for typed in [
        "10.0.0.5",
        "10.0.0.5:4000",
        "http://10.0.0.5:4000",
        "ws://10.0.0.5:4000/realtime/v1",
    ] {
        assert_eq!(shown(typed, ""), "10.0.0.5:4000");
    }
    for typed in ["http://example.org/games", "http://[::1]"] {
        assert_eq!(shown(typed, ""), typed);
    }
    assert_eq!(shown("[::1]:5000", "secret"), "[::1]:5000");
    assert_eq!(
        shown("https://example.org/games/realtime/v1", ""),
        "https://example.org/games"
    );
}

#[test]
fn a_bad_address_is_refused_without_being_repeated() {
    for (typed, reason) in [
        (
            "wss://abc.supabase.co/realtime/v1/websocket?apikey=secret",
            "query",
        ),
        ("ftp://secret", "begins with"),
        ("secret:70000", "port"),
        ("secret place", "can't be read"),
        ("https://", "can't be read"),
    ] {
        let said = Endpoint::new(typed, "").err().unwrap().to_string();
        assert!(
            said.contains(reason) && !said.contains("secret"),
            "{typed}: {said}"
        );
    }
}
