//! A long recording, decoded from its file's bytes as it plays. That is done in step with the mix, and not on
//! a thread of its own as kira's streams are, so that a mix into a file never runs ahead of it.

use std::sync::mpsc::{Receiver, Sender, channel};

use content::FileBytes;
use forge::Decoder;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame, Panning, Parameter, Tween, interpolate_frame};

/// Packets with no sound in them that are passed over for one frame.
const MOST_EMPTY_PACKETS: usize = 64;

pub(crate) struct StreamData {
    pub file: FileBytes,
    pub is_loop: bool,
    pub volume: Decibels,
    pub panning: Panning,
    pub fade_in: Option<Tween>,
}

enum Command {
    Follow(Decibels, Panning, Tween),
    Stop(Tween),
}

pub(crate) struct StreamHandle(Sender<Command>);

impl StreamHandle {
    pub fn follow(&self, volume: Decibels, panning: Panning, tween: Tween) {
        _ = self.0.send(Command::Follow(volume, panning, tween));
    }

    pub fn stop(&self, tween: Tween) {
        _ = self.0.send(Command::Stop(tween));
    }
}

struct Stream {
    /// Kept if it loops.
    file: Option<FileBytes>,
    decoder: Decoder,
    packet: Vec<[f32; 2]>,
    /// The place in `packet` of the next frame.
    next: usize,
    /// The frames round the one that is heard, which is `between` the middle two.
    window: [Frame; 4],
    between: f64,
    volume: Parameter<Decibels>,
    panning: Parameter<Panning>,
    fade: Parameter<Decibels>,
    commands: Receiver<Command>,
    is_stopping: bool,
    has_ended: bool,
}

impl SoundData for StreamData {
    type Error = ();
    type Handle = StreamHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, StreamHandle), ()> {
        let (handle, commands) = channel();
        let at_first = self
            .fade_in
            .map_or(Decibels::IDENTITY, |_| Decibels::SILENCE);
        let mut fade = Parameter::new(at_first.into(), at_first);
        if let Some(tween) = self.fade_in {
            fade.set(Decibels::IDENTITY.into(), tween);
        }
        let stream = Stream {
            decoder: Decoder::open(&self.file).map_err(drop)?,
            file: self.is_loop.then_some(self.file),
            packet: Vec::new(),
            next: 0,
            window: [Frame::ZERO; 4],
            between: 0.0,
            volume: Parameter::new(self.volume.into(), self.volume),
            panning: Parameter::new(self.panning.into(), self.panning),
            fade,
            commands,
            is_stopping: false,
            has_ended: false,
        };
        Ok((Box::new(stream), StreamHandle(handle)))
    }
}

impl Stream {
    /// `None` at its end. Damage is an end too.
    fn next_frame(&mut self) -> Option<Frame> {
        for _ in 0..MOST_EMPTY_PACKETS {
            if let Some(&[left, right]) = self.packet.get(self.next) {
                self.next += 1;
                return Some(Frame::new(left, right));
            }
            self.packet.clear();
            self.next = 0;
            if !self.decoder.read(&mut self.packet).unwrap_or(false) {
                self.decoder = Decoder::open(self.file.as_ref()?).ok()?;
            }
        }
        Some(Frame::ZERO)
    }
}

impl Sound for Stream {
    fn on_start_processing(&mut self) {
        for command in self.commands.try_iter() {
            match command {
                Command::Follow(volume, panning, tween) => {
                    self.volume.set(volume.into(), tween);
                    self.panning.set(panning.into(), tween);
                }
                Command::Stop(tween) => {
                    self.fade.set(Decibels::SILENCE.into(), tween);
                    self.is_stopping = true;
                }
            }
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let count = out.len() as f64;
        self.volume.update(dt * count, info);
        self.panning.update(dt * count, info);
        let has_faded = self.fade.update(dt * count, info);
        for (place, frame) in out.iter_mut().enumerate() {
            let share = (place + 1) as f64 / count;
            let [volume, fade] = [&self.volume, &self.fade]
                .map(|level| level.interpolated_value(share).as_amplitude());
            let [before, from, to, after] = self.window;
            let heard = interpolate_frame(before, from, to, after, self.between as f32);
            *frame = (heard * volume * fade).panned(self.panning.interpolated_value(share));
            self.between += dt * f64::from(self.decoder.rate);
            while self.between >= 1.0 {
                self.between -= 1.0;
                let next = (!self.has_ended).then(|| self.next_frame()).flatten();
                self.has_ended |= next.is_none();
                self.window.rotate_left(1);
                self.window[3] = next.unwrap_or(Frame::ZERO);
            }
        }
        self.has_ended |= self.is_stopping && has_faded;
    }

    fn finished(&self) -> bool {
        self.has_ended
    }
}
