//! The game as a plain value. It has no window, clock or files, and the same inputs always give
//! the same state. It knows bodies, moves, hits and solids; what they mean is up to mods.

mod behaviour;
mod collision;
mod combat;
mod mechanisms;
mod mods;
mod movement;
mod navigation;
mod presentation;
mod save;
mod sim;
mod travel;
mod world;

pub use collision::contact_query::Contact;
pub use collision::solids::{PlacedSolid, Solids};
pub use collision::terrain::{Ground, Land};
pub use collision::walker::Walker;
pub use collision::water::Pool;
pub use combat::moves::declared as declared_move;
pub use combat::projectiles::Launch;
pub use mechanisms::cutscenes::Shot;
pub use mechanisms::interaction::Prompt;
pub use mechanisms::story::{Objective, Story, cut};
pub use mods::command::{Command, ObjectCommand, Spawn, in_the_world, short, within};
pub use mods::command_buffer::CommandBuffer;
pub use mods::image::Image;
pub use mods::storage::{StorageChanges, Stores};
pub use mods::stored::ModOwnedState;
pub use mods::{Call, Fault, Mod, ModError, ModMetrics, ensure};
pub use navigation::mesh::Place;
pub use navigation::navigator::{MeshPicture, Navigator};
pub use presentation::appearance::{Appearance, AppearanceChange, Attachment};
pub use presentation::camera::{Camera, CameraChange};
pub use presentation::effects::{Goal, ParticleBurst, SoundEvent, Toast, VisualCue};
pub use presentation::environment::EnvironmentChange;
pub use presentation::frame::{Frame, Pose};
pub use presentation::hud::{Anchor, Element, Face, HudEntry, Rgba, TextStyle};
pub use presentation::labels::{Label, Pin};
pub use presentation::menu::{Item, Menu};
pub use presentation::orbit::Orbit;
pub use presentation::widget::{Mark, Marked, Node, NodeShape, Widget};
pub use save::replication::{Cell, Cells};
pub use save::stored_world::StoredWorld;
pub use sim::{RULES, Sim};
pub use travel::{Departure, Refusal};
pub use world::angles::{heading, level, turn_between, turn_towards, yaw_of};
pub use world::event::{
    Clash, ClashOutcome, Crossing, Event, HealthLoss, Hit, Impact, LossCause, Message, SwitchChange,
};
pub use world::input::{Actions, Answer, Gaze, Input};
pub use world::object::{BodyState, Gauge, Object, ObjectId};
pub use world::room_cache::RoomCache;
pub use world::seats::{MOST_PLAYERS, SeatChange};
pub use world::tick::Tick;
pub use world::{Outcome, Player, World};
