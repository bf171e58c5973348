//! Sound comes back when its device does.
#![cfg(test)]

use std::cell::{Cell, RefCell};
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use mixer::Output;

thread_local! {
    static IS_PLUGGED_IN: Cell<bool> = const { Cell::new(false) };
    /// What the device takes its sound from. As with kira's own backend, unplugging loses it for good.
    static STREAM: RefCell<Option<Renderer>> = const { RefCell::new(None) };
}

struct Headphones;

impl Backend for Headphones {
    type Settings = ();
    type Error = &'static str;

    fn setup((): (), _: usize) -> Result<(Self, u32), Self::Error> {
        IS_PLUGGED_IN
            .get()
            .then_some((Self, 48_000))
            .ok_or("no device")
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        STREAM.set(Some(renderer));
        Ok(())
    }
}

#[test]
fn a_device_is_opened_whenever_there_is_one_and_each_absence_is_told_once() {
    let (mut output, mut now) = (Output::<Headphones>::default(), Duration::ZERO);
    // Ten seconds of a game that has something to play. Gives its complaints, and whether it ends heard.
    let mut play = |is_plugged_in: bool| {
        IS_PLUGGED_IN.set(is_plugged_in);
        if !is_plugged_in {
            STREAM.set(None);
        }
        let mut complaints = 0;
        for _ in 0..100 {
            now += Duration::from_millis(100);
            complaints += usize::from(output.open(now).is_err());
            STREAM.with_borrow_mut(|stream| {
                if let Some(renderer) = stream {
                    renderer.on_start_processing();
                    renderer.process(&mut [0.0; 960], 2);
                }
            });
        }
        let is_heard = output.mixer(now).is_some() && STREAM.with_borrow(Option::is_some);
        (complaints, is_heard)
    };
    assert_eq!(play(false), (1, false));
    assert_eq!(play(true), (0, true));
    assert_eq!(play(false), (1, false));
    assert_eq!(play(true), (0, true));
}
