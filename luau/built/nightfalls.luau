--!strict
-- The types of `require("@nightfalls")`, for an editor with luau-lsp. The game doesn't run this file.
-- `nightfalls mod build` writes it afresh. Metres, seconds and degrees; Y is up and north is -Z.

--- Whether a room has been won or lost.
export type Standing = "Playing" | "Won" | "Lost"

--- How a defender met a blow, or what the blow did to the defender.
export type Meeting = "Dodged" | "Blocked" | "Parried" | "GuardBroken" | "Staggered" | "Riposted" | "Backstabbed"

--- An sRGB colour and its opacity, as 0xRRGGBBAA.
export type Color = number

--- Where an element goes. Elements that share an anchor stack downwards, oldest first.
export type Anchor = "TopLeft" | "Top" | "TopRight" | "Left" | "Center" | "Right" | "BottomLeft" | "Bottom" | "BottomRight"

--- A font.
export type Typeface = "Serif" | "Sans"

--- What sort of thing a node is. Since 1.1.
export type Form = "Rectangle" | "Row" | "Column" | "Text" | "Image" | "Line" | "Bar" | "Map"

--- A labelled bar.
export type Bar = {
	--- The colours at the fill's left end and at its right.
	colors: { Color },
	--- How full the bar is. It is clamped to between 0 and 1.
	fill: number,
	--- The text above the bar's left end.
	label: string,
	--- The text above the bar's right end.
	readout: string,
	--- The bar's width, from 10 to 1,200 pixels.
	width: number,
}

--- Glowing shards that fly from a place and fade.
export type Burst = {
	--- The shards' colour, such as "#ff8040".
	color: string,
	--- The number of shards, up to 200. The default is 16.
	count: number?,
	--- How many seconds the shards last, up to 3. The default is 0.6.
	seconds: number?,
	--- The width of one shard, in metres. The default is 0.05.
	size: number?,
	--- The shards' speed as they start, in metres a second. The default is 3.
	speed: number?,
}

--- What a player has picked.
export type Choice = {
	--- The item's id.
	item: string,
	--- The menu's name.
	menu: string,
}

--- A result of a blow other than plain damage, such as a block or a stagger.
export type Clash = {
	--- The body whose blow it was. It may be gone.
	attacker: Object,
	--- The body that the blow was aimed at.
	defender: Object,
	--- What came of the blow.
	how: Meeting,
}

--- Where a ray or a ball first touches something. Since 1.1.
export type Contact = {
	--- The place that was touched, on that surface.
	at: vector,
	--- The metres that the ray or the ball travelled before it touched.
	distance: number,
	--- The direction out of that surface, with a length of 1.
	normal: vector,
	--- The body, solid or terrain that was touched. It is none for the level ground.
	object: Object?,
}

--- A body that came into a trigger, or that went out of it, died or was removed.
export type Crossing = {
	--- The body that came in or went out.
	body: Object,
	--- The object whose kind says `trigger: true`.
	trigger: Object,
}

--- A body whose health reached 0. It is still in the world during this call. Afterwards it is
--- removed, unless it is a player, its body `remains` or a mod revives it.
export type Death = {
	--- The object that struck or drained it last, if any.
	killer: Object?,
	--- The body that died.
	object: Object,
}

export type Gauge = {
	--- How full it is, from 0 to 1.
	fraction: (self: Gauge) -> number,
	--- The ceiling.
	most: number,
	--- The amount.
	now: number,
}

--- A blow from a move, a projectile or a mod.
export type Hit = {
	--- The body that made the move, or launched the projectile. It may be gone.
	attacker: Object,
	--- The move's name, the projectile's kind, or the name that a mod gave the blow.
	cause: string,
	--- The health that the hit takes, up to 1,000,000,000.
	damage: number,
	--- The hit's damage type, if it has one. It is one of the `damage_types` in some mod's manifest.
	damage_type: string?,
	--- The body that is struck. It is alive in `alter`, but another mod may have removed it by `tick`.
	target: Object,
}

--- One line of a menu.
export type Item = {
	--- A text that is shown while the item is highlighted.
	detail: string,
	--- Whether the item can be chosen. An item that can't be chosen can still be read.
	enabled: boolean,
	--- A texture, as `mod:name`, or `name` for one of this mod's.
	icon: string?,
	--- The name by which `chosen` and test scripts know the item.
	id: string,
	--- The text that the player reads.
	label: string,
	--- A text at the end of the item's line, such as a price.
	note: string,
}

--- A menu. If it can't be closed, it needs an item that can be chosen.
export type Menu = {
	--- Whether the player can close the menu without choosing.
	closable: boolean,
	--- Lays its items out as a grid with this many columns, from 1 to 8.
	columns: number?,
	--- The menu's items, up to 64.
	items: { Item },
	--- The name by which `chosen` knows the menu.
	name: string,
	--- Whether its player is safe from hits, drains and other mods' pushes while it is open.
	shelters: boolean?,
	--- The place, from 1, of the item that is lit as it opens and that the bot chooses.
	suggested: number?,
	--- The text under the heading.
	text: string,
	--- The menu's heading.
	title: string,
}

--- A message that a mod has sent.
export type Message = {
	--- What it says.
	body: any,
	--- The id of the mod that sent it.
	sender: string,
}

export type Mod = {
	--- Called for each hit before it lands. It gives the damage, `false` to cancel the hit, or nothing to leave it.
	alter: ((hit: Hit) -> (number | boolean)?)?,
	--- Called in place of `start` when only the state has been kept, as after an edit or an update, so that tasks can be
	--- started again. `saved_by` is the mod's version that saved the state, if that was another. It is a task too.
	reload: ((saved_by: string?) -> ())?,
	--- Called before the first tick in each room, when the players first come there. It is a task, so it can wait.
	start: (() -> ())?,
	--- Called 60 times a second, after bodies have moved and hits have landed.
	tick: (() -> ())?,
}

--- One part of a widget, since 1.1. A widget is a tree of nodes that is written as a flat list, depth
--- first: each node is followed by its children, and each child by its own. x is to the right and y is
--- down. Giving a field that is meant for another form stops the mod.
export type Node = {
	--- Where the node is in its parent, or for the first node, in the picture. The default is the middle.
	--- In a row or a column, this only says which side the node keeps to.
	anchor: Anchor?,
	--- The degrees that the node is turned, clockwise.
	angle: number?,
	--- Makes a child of a map a mark at this place in the world.
	at: vector?,
	--- The colour of a thin line round it.
	border: (Color | string)?,
	--- The nodes inside it.
	children: { Node }?,
	--- A box's background, a bar's fill, an image's tint, or the ink of a text or a line. It can be written "#ff8040".
	color: (Color | string)?,
	--- Whether the node's children are cut off at its edges.
	crops: boolean?,
	--- How full a bar is, which is clamped to between 0 and 1. With none, the bar shows the health of the
	--- object that it follows, or else of the player.
	fill: number?,
	--- If true, makes a child of a map a mark, with a copy for each living body that isn't on the
	--- player's team.
	foes: boolean?,
	--- What it is. The function that makes it sets this.
	form: Form?,
	--- The space between the children of a row or a column, in pixels.
	gap: number?,
	--- The texture that an image node shows, as `mod:name`, or `name` for one of this mod's.
	image: string?,
	--- Whether a mark stays at the map's edge while what it marks is out of range.
	keeps_to_edge: boolean?,
	--- Makes a child of a map a mark that follows this object. A mark has only one of `object`, `tag`,
	--- `foes` and `at`.
	object: Object?,
	--- Moves the node from its anchor, in pixels. The first node of a widget stacks with the other
	--- elements at its anchor, unless it has an offset.
	offset: { number }?,
	--- The space between the node's edges and its children, in pixels.
	padding: number?,
	--- The radius of the node's corners, in pixels. Half of its size makes a disc.
	radius: number?,
	--- The metres from the middle of a map to its top edge. The default is 20.
	range: number?,
	--- The node's width and height, in pixels. With none, or with 0 for either, the node fits what it
	--- holds.
	size: { number }?,
	--- How a text node looks. The default is small and plain.
	style: Style?,
	--- Makes a child of a map a mark, with a copy for each object whose kind has this tag, except the
	--- dead.
	tag: string?,
	--- What a text node says.
	text: string?,
	--- The thickness of a line, in pixels. The default is 1.
	thickness: number?,
	--- The other end of a line, in pixels from the node's own place.
	to: { number }?,
	--- Whether a map turns with the camera, instead of having north up. For a mark, it says whether the
	--- mark turns with its object.
	turns: boolean?,
	--- Of a map: the colour in which it draws the solids that are in the player's way.
	walls: (Color | string)?,
}

export type Object = {
	--- Gives a body `amount` of effort, or takes effort away if `amount` is negative. Effort stays between 0
	--- and the body's full effort.
	add_effort: (self: Object, amount: number) -> (),
	--- Attaches an object to the part or the bone of `holder` that `socket` names, or with an empty `socket`,
	--- to the holder's foot. `offset` is in metres and `turn` is in degrees about each axis, as for a part of
	--- a look. The object is removed when its holder is, and goes with a player to other rooms. Queries give
	--- its holder's position for it. It can't be solid, or have a body, a mover or a projectile.
	attach: (self: Object, holder: Object, socket: string, offset: vector?, turn: vector?) -> (),
	--- Whether the body could start this move now. It must be alive, making no other move and not afloat, the
	--- move's cooldown must be over, and it must be able to pay.
	can_perform: (self: Object, move_name: string) -> boolean,
	--- Detaches an object, and leaves it at its holder's foot.
	detach: (self: Object) -> (),
	--- The level direction of `other`, of length 1; zero if they coincide or either is gone.
	direction_to: (self: Object, other: Object) -> vector,
	--- Metres over the ground, centre to centre; NaN if either is gone.
	distance_to: (self: Object, other: Object) -> number,
	--- The name of the move that the object is making, if any.
	doing: (self: Object) -> string?,
	--- Takes `amount` of health without a hit, so it can't be dodged, blocked or absorbed, and no hit is
	--- reported. If the body dies of it, `source` is the killer.
	drain: (self: Object, amount: number, source: Object?) -> (),
	--- Whether it is still in the world.
	exists: (self: Object) -> boolean,
	--- Turns an object to face `yaw` degrees, at once.
	face: (self: Object, yaw: number) -> (),
	--- Turns it to face another object, at once.
	face_towards: (self: Object, other: Object) -> (),
	--- The yaw that this player's camera faces, in degrees. It is NaN for an object that isn't a player.
	gaze: (self: Object) -> number,
	--- Whether the object's look has a clip with this name. Since 1.1.
	has_clip: (self: Object, clip: string) -> boolean,
	--- Whether the object's look has a part with this name, for `looks.show-part` and `looks.tint-part`.
	--- Since 1.1.
	has_part: (self: Object, name: string) -> boolean,
	--- Whether the object's look has a part or a bone with this name, for `looks.attach`. Since 1.1.
	has_socket: (self: Object, name: string) -> boolean,
	--- Whether the object's kind has this tag. It is false if the object is gone.
	has_tag: (self: Object, tag: string) -> boolean,
	--- Gives a living body `amount` of health, up to its full health.
	heal: (self: Object, amount: number) -> (),
	--- Whether this player is holding the action.
	held: (self: Object, action: string) -> boolean,
	--- The object that `looks.attach` has attached this one to, if any. Since 1.1.
	holder: (self: Object) -> Object?,
	--- The number that a mod in Rust or C knows it by. Older objects have lower ones.
	id: (self: Object) -> number,
	--- Whether it is in the world and has health.
	is_alive: (self: Object) -> boolean,
	--- Whether the object is a body that is neither in the air nor afloat. Since 1.1.
	is_on_ground: (self: Object) -> boolean,
	--- Whether it is a player's body.
	is_player: (self: Object) -> boolean,
	--- Whether the object is a player whom nothing can harm now, because they are in a menu that `shelters`,
	--- or on the way to another room. Since 1.1.
	is_sheltered: (self: Object) -> boolean,
	--- The object's kind, as `mod:name`, or none if the object is gone.
	kind: (self: Object) -> string?,
	--- Makes a projectile of a kind, flying along `direction` at that kind's speed. It strikes
	--- the first body that is not on `attacker`'s team.
	launch: (self: Object, kind: string, at: vector, direction: vector) -> Object,
	--- Does what `play-clip` does, but repeats the clip until it is stopped or replaced.
	loop_clip: (self: Object, clip: string, seconds: number?) -> (),
	--- The names of the moves of the object's body, in alphabetical order. Since 1.1.
	moves: (self: Object) -> { string },
	--- Its value of a property, if it has such a number. A flag is 1 or 0.
	number: (self: Object, property: string) -> number?,
	--- The living bodies that are in this trigger.
	occupants: (self: Object) -> { Object },
	--- Starts one of a body's moves, in the direction that the body faces. It does nothing if the move can't
	--- start.
	perform: (self: Object, move_name: string) -> (),
	--- Puts an object somewhere, facing `yaw` degrees, without passing through the space between. If the
	--- place is under the ground, the object is brought up to the surface, as a spawned one is. An object
	--- with a mover travels from the new place.
	place: (self: Object, at: vector, yaw: number) -> (),
	--- Plays one of the clips of the object's look once, in place of any other that a mod has asked for. The
	--- clip lasts `seconds`, or else its own length.
	play_clip: (self: Object, clip: string, seconds: number?) -> (),
	--- The middle of its foot; NaN if it is gone.
	position: (self: Object) -> vector,
	--- Whether this player pressed the action in this tick.
	pressed: (self: Object, action: string) -> boolean,
	--- Adds `velocity`, in metres a second, to a body's velocity, up to 100 along each axis. It works on
	--- players too. The `gravity` and `friction` of the body's kind then slow it. Since 1.1.
	push: (self: Object, velocity: vector) -> (),
	--- Takes an object out of the world, with no death. It does nothing to a player, or to a body that has
	--- just died, which the game removes itself.
	remove: (self: Object) -> (),
	--- Puts a body back where it began, or a player at their last checkpoint, with full health.
	revive: (self: Object) -> (),
	--- Makes a body keep its guard up between its moves, or drop it. A player's guard follows their own
	--- input.
	set_guard: (self: Object, up: boolean) -> (),
	--- Sets one of an object's number properties, in the property's own unit and range, or sets a flag to 1
	--- or 0. If that changes a body's full health or effort, the body keeps the same share of it.
	set_number: (self: Object, property: string, value: number) -> (),
	--- Makes a body face another object from now on, whichever way it is steered, and during moves that have
	--- `tracks`. For a player it is a lock-on. With none, the body has no target.
	set_target: (self: Object, target: Object?) -> (),
	--- Sets one of an object's properties that files write in quotes, such as a text, a choice or a colour.
	set_text: (self: Object, property: string, value: string) -> (),
	--- Shows or hides a part and those inside it, whatever the part's `when` says. With none, the look
	--- decides again.
	show_part: (self: Object, part: string, shown: boolean?) -> (),
	--- Its width, height and depth; NaN if it is gone. A body's are those of its capsule.
	size: (self: Object) -> vector,
	--- Has it walk for the next tick, at the x and z of `velocity`, in metres a second. A player can't be steered.
	steer: (self: Object, velocity: vector) -> (),
	--- Stops the clip that `play-clip` or `loop-clip` started.
	stop_clip: (self: Object) -> (),
	--- Has it deal a hit in the next tick, which every mod can alter and knows by `cause`.
	strike: (self: Object, target: Object, damage: number, cause: string, damage_type: string?) -> (),
	--- The object that this body is facing, if any: a player's lock-on, or what `commands.set-target` gave
	--- it.
	target: (self: Object) -> Object?,
	--- The team of the object's body, or none if the object is gone or has no body.
	team: (self: Object) -> string?,
	--- The object's value of a property that files write in quotes: a text, a choice, a colour, a kind or
	--- another object's id in the room's file. It is none if the object has no such property, and for
	--- heights. It is cut at 1,024 bytes.
	text: (self: Object, property: string) -> string?,
	--- Gives a part and those inside it a colour, such as "#ff0000". With none, they have their own colours
	--- again.
	tint_part: (self: Object, part: string, color: string?) -> (),
	--- A body's or a projectile's metres a second; zero for anything else, and NaN if it is gone.
	velocity: (self: Object) -> vector,
	--- Its health and effort; all 0 if it is gone or has no body.
	vitals: (self: Object) -> Vitals,
	--- Makes the body `object` use `thing`, such as a switch, as a player's press would, however far away it
	--- is.
	work: (self: Object, thing: Object) -> (),
	--- The yaw that it faces, in degrees; NaN if it is gone.
	yaw: (self: Object) -> number,
}

--- The extra options of a menu that `show-with` opens. Since 1.1.
export type Options = {
	--- Lays the items out as a grid with this many columns, from 1 to 8.
	columns: number?,
	--- A texture for each item in turn, as `mod:name`, or `name` for one of this mod's. An empty name
	--- gives its item no icon. The list can be shorter than the items, but not longer.
	icons: { string },
	--- Whether the player is safe while the menu is open. No hit or drain reaches them, and no other mod
	--- can push them, take their effort or start their moves.
	shelters: boolean,
}

--- Where a label is in the world, and who sees it. Since 1.1.
export type Pin = {
	--- The label's offset from the top of its object, in metres. With no object, this is its place in the
	--- world.
	at: vector?,
	--- The object that the label follows. The label is removed when that object is.
	object: Object?,
	--- The one player who sees the label. With none, every player does.
	player: Object?,
	--- The label is seen only within this many metres of the camera. The default is 30.
	reach: number?,
	--- The speed at which the label floats up, in metres a second.
	rise: number?,
	--- How many seconds the label lasts before it has faded out. With none, it stays until it is hidden.
	seconds: number?,
	--- Whether the label is seen when a solid is in the way.
	through_walls: boolean?,
}

--- Where a camera is, and the way that it looks.
export type Ray = {
	--- The direction that the camera looks in, with a length of 1.
	direction: vector,
	--- The camera's place.
	origin: vector,
}

export type Route = {
	--- The direction to steer `body` in this tick, of length 1; zero once it can get no nearer.
	towards: (self: Route, body: Object, goal: vector) -> vector,
}

export type Routes = {
	--- The direction to steer each of `bodies` in this tick.
	towards: (self: Routes, bodies: { Object }, goal: vector) -> { vector },
}

export type Row = {
	--- Its cell in an `Amounts` column: a number for each property that it names.
	amounts: (self: Row, column: string) -> { [string]: number },
	--- Its cell in a `Flag` column.
	flag: (self: Row, column: string) -> boolean,
	--- Its `id`.
	id: string,
	--- Its cell in a `Number` column.
	number: (self: Row, column: string) -> number,
	--- A cell that is written in quotes. A kind or a sound is given as `mod:name`.
	text: (self: Row, column: string) -> string,
}

--- How an object that `spawn-with` makes differs from its kind. Since 1.1.
export type Spawning = {
	--- As `props`, with each name and its number in a list.
	numbers: { { any } }?,
	--- Values of its properties, by name.
	props: { [string]: any }?,
	--- Its width, height and depth, in metres. As in a room, this stretches the look and the solids, but
	--- not a body. With none, it has its kind's size.
	size: vector?,
	--- As `props`, with each name and its text in a list.
	texts: { { string } }?,
	--- Its pitch and roll, in degrees. Bodies, starts, terrain and water can't be tilted.
	tilt: { number }?,
}

--- How a text looks.
export type Style = {
	--- The text's colour.
	color: Color,
	--- The text's size, from 1 to 128 pixels.
	size: number,
	--- The space added between letters, from 0 to 128 pixels.
	spacing: number,
	--- The text's font.
	typeface: Typeface,
}

--- A switch that went on or off.
export type Switching = {
	--- The object whose kind has the switch.
	object: Object,
	--- True if the switch went on, and false if it went off.
	on: boolean,
	--- The body that last worked the switch, if any has.
	user: Object?,
}

export type Timer = {
	--- Whether it is set for a time that is still to come.
	is_running: (self: Timer) -> boolean,
	--- True once, when its time has come. Then it is no longer set.
	rings: (self: Timer) -> boolean,
	--- True once every so many seconds, if it is asked in each tick. It sets itself.
	rings_every: (self: Timer, seconds: number) -> boolean,
	--- Seconds until it rings; 0 if it is due, or isn't set.
	seconds_left: (self: Timer) -> number,
}

--- Changes to a camera. A field that is none stays as it is.
export type View = {
	--- How far the camera is behind the point that it looks at, from 0 to 500 metres. Walls still bring
	--- it nearer.
	distance: number?,
	--- The degrees from the top of the picture to the bottom, from 5 to 140.
	field_of_view: number?,
	--- Whether the camera is at the body's eyes.
	first_person: boolean?,
	--- The object that the camera orbits, in place of the player. Give the player's own body to bring the
	--- camera back.
	follow: Object?,
	--- Moves the point that the camera looks at: x metres to the right, y up and z back.
	offset: vector?,
	--- The degrees that the camera looks down, in place of the `pitch` of the player's kind. The player
	--- can still tilt it from there.
	pitch: number?,
	--- The least and the most degrees that the camera can look down, each from -89 to 89. Make them equal
	--- to fix the pitch.
	pitch_limits: { number }?,
}

export type Vitals = {
	--- What moves are paid with.
	effort: Gauge,
	--- At 0 the body is dead.
	health: Gauge,
}

type Api = {
	--- The level direction, of length 1, that a yaw in degrees faces. 0 is north and 90 is west.
	heading: (yaw: number) -> vector,
	--- Adds a line to this mod's log, as `print` does.
	log: (...any) -> (),
	--- As `nf.text`, with a form for one and a form for any other `$count`.
	plural: (one: string, other: string, count: number, arguments: { [string]: any }?) -> string,
	--- The table that outlasts reloads and updates, and goes from room to room. Each name in `defaults` that it has
	--- never had is added to it.
	--- It can hold numbers, strings, booleans, vectors, buffers, objects, timers, routes, and tables of those.
	state: <T>(defaults: T) -> T,
	--- Marks a text for translators. `$name` in it stands for that argument: `nf.text("WAVE $wave", { wave = 3 })`.
	text: (text: string, arguments: { [string]: any }?) -> string,
	--- The yaw, in degrees from -180 to 180, that faces along `direction`.
	yaw_of: (direction: vector) -> number,
	Timer: {
		--- One that rings this many seconds from now, to the nearest tick.
		after: (seconds: number) -> Timer,
		--- A timer that isn't set. Unlike a task, one that is kept in the state outlasts an edit or an update.
		new: () -> Timer,
	},
	--- Each player's camera, since API 1.1. Each mod's changes are kept apart. Where two mods set the same field,
	--- the later in load order wins. A mod's changes end when it is stopped.
	camera: {
		--- What is under the middle of a player's picture, within `reach` metres of the camera, if anything is.
		--- The player's own body doesn't count.
		aim: (player: Object, reach: number) -> Contact?,
		--- Where a player's camera is and the way that it looks, without any shake. It is none for an object that
		--- isn't a player.
		eye: (player: Object) -> Ray?,
		--- Command: takes back all of this mod's changes to a player's camera, over `seconds` or at once.
		reset: (player: Object, seconds: number?) -> (),
		--- Command: changes a player's camera. The change is eased over `seconds`, or with none, is made at once.
		set: (player: Object, view: View, seconds: number?) -> (),
		--- Command: shakes one player's camera, or with none, everyone's. `strength` is from 0 to 1, and dies
		--- away over `seconds`, up to 60. Of several shakes, the strongest counts. Players can turn shaking down.
		shake: (player: Object?, strength: number, seconds: number) -> (),
	},
	--- Commands that change the room's sky, fog, light and sound, since API 1.1. A field is named as in a room's
	--- file, with a dot, such as `sky.color`, `fog.end`, `moon.brightness`, `picture.exposure` or `sound.music`.
	--- A change fades in over `seconds`, or with none, is made at once. Where two mods set the same field, the
	--- later in load order wins. Changes stay in the room where they were made.
	environment: {
		--- Takes back all of this mod's changes.
		reset: (seconds: number?) -> (),
		--- Changes the room's sky, fog, light and sound, by the room file's own fields: `{ sky = { color = "#401010" } }`.
		--- It fades over `seconds`, or else comes at once. The fog's `end` can be written `end_`.
		set: (changes: { [string]: { [string]: any } }, seconds: number?) -> (),
		--- Sets a field that is a number, or sets a flag to 1 or 0.
		set_number: (field: string, value: number, seconds: number?) -> (),
		--- Sets a field that files write in quotes: a colour, a tone mapping or a sound. An empty sound means
		--- silence.
		set_text: (field: string, value: string, seconds: number?) -> (),
	},
	--- What has happened since the last `tick`. Each list is in the order that its events happened. Every mod is
	--- told of each event once, in `tick`. An event that a command causes is told in the next `tick`.
	events: {
		--- The blows that were dodged, blocked or parried, or that staggered or began a riposte or a backstab. A
		--- blow that also takes health is among the `hits` as well.
		clashes: () -> { Clash },
		--- The bodies that died.
		deaths: () -> { Death },
		--- The bodies that came into triggers.
		entered: () -> { Crossing },
		--- The hits that landed, with their damage as mods left it.
		hits: () -> { Hit },
		--- The bodies that are no longer in a trigger that they were in.
		left: () -> { Crossing },
		--- The objects that were removed, for any reason.
		removed: () -> { Object },
		--- The objects that were spawned, projectiles among them. The objects that the room began with aren't
		--- listed.
		spawned: () -> { Object },
		--- The switches that went on or off.
		switched: () -> { Switching },
		Meeting: {
			--- A backstab has begun on the defender.
			Backstabbed: Meeting,
			--- The defender's guard blocked the blow.
			Blocked: Meeting,
			--- The blow came while the defender was invulnerable.
			Dodged: Meeting,
			--- The defender's guard blocked the blow, and broke.
			GuardBroken: Meeting,
			--- The defender parried the blow.
			Parried: Meeting,
			--- A riposte has begun on the defender.
			Riposted: Meeting,
			--- The blow broke the defender's poise, so that they stagger.
			Staggered: Meeting,
		},
	},
	--- Commands that give the bot goals, to tell it what a person would know to do. The bot fights what is in
	--- reach, and then heads for the oldest goal that it can get to. With no goal, it looks for foes.
	goals: {
		--- Removes the goal of that name.
		clear: (name: string) -> (),
		--- Has the bot go within `radius` metres of a place, until the goal of this name is cleared.
		go_to: (name: string, at: vector, radius: number) -> (),
		--- The same, and there it presses `action` twice a second.
		press_at: (name: string, action: string, at: vector, radius: number) -> (),
	},
	--- Commands for the HUD, which is what a player sees over the picture. An element stays until it is hidden,
	--- or another is shown under the same name. Sizes are in pixels of a picture that is 720 high.
	hud: {
		--- A box that is filled from the left. With no `fill`, it keeps to the health of what it follows, or of the player.
		bar: (fields: Node?, children: { Node }?) -> Node,
		--- A box whose children stand one above another.
		column: (fields: Node?, children: { Node }?) -> Node,
		--- `color` with its opacity multiplied by `strength`, which is from 0 to 1.
		faded: (color: Color, strength: number) -> Color,
		--- Removes this mod's element of that name from a player's HUD.
		hide: (player: Object, name: string) -> (),
		--- Removes this mod's label of that name. Since 1.1.
		hide_label: (name: string) -> (),
		--- A texture, as `mod:name`, or `name` for one of this mod's.
		image: (image: string, fields: Node?, children: { Node }?) -> Node,
		--- A line from its own place `to` another.
		line: (fields: Node) -> Node,
		--- The room from above, with the player in the middle. A child with `object`, `tag`, `foes` or `at` is a mark on it.
		map: (fields: Node, children: { Node }?) -> Node,
		--- A box. Each of its children is put at its own `anchor` in it.
		rectangle: (fields: Node?, children: { Node }?) -> Node,
		--- A box whose children stand side by side.
		row: (fields: Node?, children: { Node }?) -> Node,
		--- Hides another mod's element from a player, or shows it again. `element` is `mod:name`, or `mod:*` for
		--- all of that mod's elements. While this mod runs, the element stays hidden however often its own mod
		--- shows it. Since 1.1.
		set_hidden: (player: Object, element: string, hidden: boolean) -> (),
		--- Shows a widget to a player, until it is hidden or shown anew under this name. Bars and marks follow their objects by
		--- themselves, so it needs showing again only when it changes.
		show: (player: Object, name: string, widget: Node) -> (),
		--- Shows a bar.
		show_bar: (player: Object, name: string, anchor: Anchor, bar: Bar) -> (),
		--- Shows a widget in the world, in place of this mod's label of that name. One that has `seconds` can have an empty
		--- name, and then replaces none.
		show_label: (name: string, pin: Pin, widget: Node) -> (),
		--- Shows a line of text.
		show_text: (player: Object, name: string, anchor: Anchor, text: string, style: Style) -> (),
		--- Shows a tint that creeps in from the edges of the picture.
		show_veil: (player: Object, name: string, color: Color) -> (),
		--- A text.
		text: (text: string, fields: Node?) -> Node,
		--- Shows every player a message in the middle of the picture for a moment.
		toast: (text: string) -> (),
		--- Shows one player a message in the middle of the picture for a moment.
		toast_for: (player: Object, text: string) -> (),
		Anchor: {
			--- The middle of the bottom edge.
			Bottom: Anchor,
			--- The bottom left corner.
			BottomLeft: Anchor,
			--- The bottom right corner.
			BottomRight: Anchor,
			--- The middle of the picture.
			Center: Anchor,
			--- The middle of the left edge.
			Left: Anchor,
			--- The middle of the right edge.
			Right: Anchor,
			--- The middle of the top, a little below the corners.
			Top: Anchor,
			--- The top left corner.
			TopLeft: Anchor,
			--- The top right corner.
			TopRight: Anchor,
		},
		Form: {
			--- A box that is filled from the left.
			Bar: Form,
			--- A box whose children stand one above another.
			Column: Form,
			--- A picture, which shows the node's `image`.
			Image: Form,
			--- A line from the node's own place to its `to`.
			Line: Form,
			--- A box that shows the room from above, with the player in the middle. It needs a `size`. A child
			--- with an `object`, a `tag`, `foes` or an `at` is a mark, which the game moves on the map.
			Map: Form,
			--- A box. Each of its children is put at its own `anchor` in it.
			Rectangle: Form,
			--- A box whose children stand side by side.
			Row: Form,
			--- A text, which shows the node's `text` in its `style`.
			Text: Form,
		},
		Style: {
			--- Small and plain, as for a count or a hint.
			LABEL: Style,
			--- Pale serif capitals, as for a heading.
			TITLE: Style,
		},
		Typeface: {
			--- A sans-serif font, for labels and numbers.
			Sans: Typeface,
			--- A serif font, for titles.
			Serif: Typeface,
		},
	},
	--- Commands that change how objects are drawn, since API 1.1. None of them changes what an object collides
	--- with or strikes. A part is named as in its kind's look, and an empty name means the whole object. If two
	--- mods change the same thing, the later command counts.
	looks: {
		--- Throws a burst of glowing shards from a place.
		emit: (at: vector, burst: Burst) -> (),
	},
	--- Lists for a player to choose from. While a menu is open the game goes on, but that player can do nothing
	--- else.
	menus: {
		--- What the player chose in this tick from one of this mod's menus.
		chosen: (player: Object) -> Choice?,
		--- Command: closes this player's menu, if it is this mod's.
		close: (player: Object) -> (),
		--- Whether this player has any mod's menu open.
		is_open: (player: Object) -> boolean,
		--- Opens a menu for a player, in place of any that is open. Choosing from it closes it.
		show: (player: Object, menu: Menu) -> (),
		Item: {
			--- An item that can be chosen, with no note or detail.
			new: (id: string, label: string) -> Item,
		},
		Menu: {
			--- A menu that can be closed, with no text and no suggestion.
			new: (name: string, title: string, items: { Item }) -> Menu,
			--- Has `menu` suggest the item with this id, if there is one that can be chosen, and gives the menu.
			suggesting: (menu: Menu, id: string) -> Menu,
		},
	},
	--- Messages, by which mods talk to one another without depending on one another.
	messages: {
		--- The messages on this topic since the last tick. One that isn't CBOR is logged and passed over.
		received: (topic: string) -> { Message },
		--- Sends a value to every mod that asks for `topic` in the next tick, this one included. It goes as CBOR.
		send: (topic: string, body: any) -> (),
	},
	--- Functions that find objects and read them. Lists of objects are oldest first. A function that reads many
	--- objects at once returns one flat list of numbers, in the order of the objects.
	objects: {
		--- The object with this id, as a message from a mod in Rust or C gives it.
		from_id: (id: number) -> Object,
		--- The object that has this id in the room's file, unless it is gone.
		named: (name: string) -> Object?,
		--- The bodies whose centres are within `radius` metres of `at` over the ground.
		near: (at: vector, radius: number) -> { Object },
		--- The player who is nearest to a place.
		nearest_player: (to: vector) -> Object,
		--- Each object's value of a property, or nil in its place if it has no such number. A flag is 1 or 0.
		numbers: (objects: { Object }, property: string) -> { number? },
		--- Every object of this kind, which is `mod:name`, or `name` for one of this mod's.
		of_kind: (kind: string) -> { Object },
		--- The players' bodies, in the order of their seats. There is always at least one. A mod can't remove
		--- them, but in co-op a body is spawned when a guest joins, and removed when they leave.
		players: () -> { Object },
		--- The middle of each object's foot; NaN for one that is gone.
		positions: (objects: { Object }) -> { vector },
		--- Each object's width, height and depth; NaN for one that is gone. A body's are those of its capsule.
		sizes: (objects: { Object }) -> { vector },
		--- Makes an object of a kind, which is `mod:name`, or `name` for one of this mod's, facing
		--- `yaw` degrees. Later commands in this call can use its id; queries find it in the next call.
		spawn: (kind: string, at: vector, yaw: number) -> Object,
		--- As `spawn`, with a size, a tilt and properties: `{ size = vector.create(8, 3, 1), props = { ruin = 0.5 } }`.
		spawn_with: (kind: string, at: vector, yaw: number, how: Spawning) -> Object,
		--- As `object:steer`, with one velocity for each of `bodies`.
		steer: (bodies: { Object }, velocities: { vector }) -> (),
		--- Every object whose kind has this tag. Tags aren't declared anywhere, so a misspelt one just finds
		--- nothing.
		tagged: (tag: string) -> { Object },
		--- Those of them whose kind has this tag.
		tagged_near: (tag: string, at: vector, radius: number) -> { Object },
		--- Each body's or projectile's metres a second; zero for anything else, and NaN for one that is gone.
		velocities: (objects: { Object }) -> { vector },
		--- Each object's health and effort; all 0 for one that is gone or has no body.
		vitals: (objects: { Object }) -> { Vitals },
		--- One number for each object: the yaw that it faces, in degrees. The number is NaN if it is gone.
		yaws: (objects: { Object }) -> { number },
	},
	random: {
		--- True this share of the time, from 0 to 1.
		chance: (share: number) -> boolean,
		--- A level direction, of length 1.
		direction: () -> vector,
		--- A number from `low` up to `high`. Like `math.random`, it follows from the run's seed.
		number: (low: number, high: number) -> number,
		--- One of `choices`, if there are any.
		pick: <T>(choices: { T }) -> T?,
	},
	--- The run as a whole, which is one playthrough: its time, its outcome and travel between its rooms.
	run: {
		--- The length of a tick, in seconds.
		TICK_SECONDS: number,
		--- Whether this is the first tick since the players came from another room. Since 1.1.
		has_arrived: () -> boolean,
		--- Whether the mod with this id is running in this room. Use it to look for an `optional` dependency.
		has_mod: (mod_id: string) -> boolean,
		--- Whether this is the last tick before the players leave for another room. Since 1.1.
		is_leaving: () -> boolean,
		--- How many times the players have travelled in this run. Since 1.1.
		journeys: () -> number,
		--- Command: marks the run as lost, unless it is already won or lost.
		lose: () -> (),
		--- Whether this room has been won or lost.
		outcome: () -> Standing,
		--- Whether the players' kind is this mod's, or is `like` one of this mod's. If so, this mod looks after
		--- their HUD, their deaths and the outcome.
		owns_players: () -> boolean,
		--- Command: publishes a value, which tests, other mods and the run's report then know as `mod:name`.
		publish: (name: string, value: number) -> (),
		--- The value that a mod has published as `mod:name`, if any.
		published: (name: string) -> number?,
		--- This room's id, in the form that `travel` takes. Since 1.1.
		room: () -> string,
		--- The room's name, as its file gives it.
		room_name: () -> string,
		--- Seconds played in this room.
		seconds: () -> number,
		--- The ticks played in this room: 0 in `start`, and 1 in the first `tick`.
		ticks: () -> number,
		--- The ticks played since the run began, in all rooms. Since 1.1.
		total_ticks: () -> number,
		--- Command: takes every player to a room, after the picture has faded out for a third of a second. `room`
		--- is `mod:name`, or `name` for one of this mod's. The players arrive at the start whose id is `start`,
		--- or else at the first. A room that they have been in is as they left it. The command is ignored while
		--- another journey is under way. Since 1.1.
		travel: (room: string, start: string?) -> (),
		--- Command: does what `travel` does, but resets that room, and mods `start` in it again. The room can be
		--- this one, as for the next floor of a dungeon that is built at random. Since 1.1.
		travel_afresh: (room: string, start: string?) -> (),
		--- The reason why the journey that was asked for in the last tick failed, or none if it didn't. After a
		--- failure, everyone stays where they are. Since 1.1.
		travel_error: () -> string?,
		--- Command: marks the run as won, unless it is already won or lost.
		win: () -> (),
		Standing: {
			--- It is lost. Play goes on.
			Lost: Standing,
			--- It is neither won nor lost yet.
			Playing: Standing,
			--- It is won. Play goes on.
			Won: Standing,
		},
	},
	--- The values that the player has chosen for the settings in this mod's `settings.ron`, or else their
	--- defaults.
	settings: {
		--- A setting that is `true` or `false`.
		flag: (name: string) -> boolean,
		--- The value of a setting that is a number, in the setting's own unit. A flag is 1 or 0.
		number: (name: string) -> number,
		--- The value of a setting that files write in quotes, such as a choice.
		text: (name: string) -> string,
	},
	--- Commands that play the files in mods' `sounds` folders.
	sounds: {
		--- Plays `mod:name`, or this mod's `name`, alike everywhere. `volume` is from 0 to 1, which is the default.
		play: (name: string, volume: number?) -> (),
		--- Plays a sound that comes from a place, and fades with distance.
		play_at: (name: string, at: vector, volume: number?) -> (),
	},
	--- Queries about solids, land and water, and paths round them.
	space: {
		--- What a ball of `radius` metres first touches on its way from `start` to `end`, if anything. Unlike
		--- `sweep`, it also meets the level ground, and every living body except `ignored`. Since 1.1.
		cast: (start: vector, end_: vector, radius: number, ignored: Object?) -> Contact?,
		--- The depth of the water over a place, in metres.
		depth: (at: vector) -> number,
		--- The height of the floor at a place. That is the top of a solid that is no more than a step above the
		--- place, or else the ground or the terrain, however high that is.
		floor: (at: vector) -> number,
		--- Whether an object of this kind, at its usual size, would be clear of solids if it stood at this place.
		has_room: (kind: string, at: vector) -> boolean,
		--- Whether no solid stands between two places on the floor, a metre above it.
		in_sight: (one: vector, other: vector) -> boolean,
		--- A place to spawn a `kind`, in any room: it has room, it is in sight of `from`, and it is as like `from + offset`
		--- as can be. It tries other directions first, and then shorter distances.
		open_spot: (kind: string, from: vector, offset: vector) -> vector?,
		--- The corners of a way for `body` to walk to `goal`, in turn, at a height of 0. If there is no way, it leads to the
		--- nearest place that there is one to. It can stop short; to follow one to its end, use a `Route`.
		path: (body: Object, goal: vector) -> { vector },
		--- The metres that a ball of `radius` metres travels from `start` towards `end` before it touches a solid
		--- or terrain. It is the whole distance if the ball touches none. Bodies, water and the level ground
		--- don't count.
		sweep: (start: vector, end_: vector, radius: number) -> number,
		Route: {
			--- One body's way round walls to a goal that may move. Keep one for each body.
			new: () -> Route,
		},
		Routes: {
			--- The ways of a whole crowd to one goal, at a fraction of the cost of a `Route` for each body.
			new: () -> Routes,
		},
	},
	--- Each mod's own key-value store, which lasts from run to run, for scores and unlocks, since API 1.1. It
	--- holds up to 1,000 keys and 64 KiB. In co-op, the host's store is used.
	storage: {
		--- The value under a key in this mod's lasting storage, or nil.
		get: (key: string) -> any,
		--- Keeps a number, a string, a boolean, a vector or a table of those under a key. With nil, it removes that key.
		set: (key: string, value: any) -> (),
	},
	--- Story flags, the objective and dialogue, which rooms can also use with no code. All mods share them. A
	--- list of flags is names with spaces between, such as "sword !horn", in which a `!` marks a flag that is not
	--- set.
	story: {
		--- Whether every flag in the list is set, and every flag with a `!` is not.
		holds: (names: string) -> boolean,
		--- Whether this player is watching a camera shot, which begins when the switch of a kind with a `shot`
		--- goes on.
		is_watching: (player: Object) -> boolean,
		--- Command: sets every flag in the list, and clears every flag with a `!`.
		set_flags: (names: string) -> (),
		--- Command: tells every player what to do next, and marks the place `at`, if one is given. An empty text
		--- removes the objective.
		set_objective: (text: string, at: vector?) -> (),
		--- Command: begins a dialogue with a player, in place of any menu. The dialogue is `mod:name`, or `name`
		--- for one of this mod's. The mod that owns the dialogue learns of each choice from `menus.chosen`.
		talk: (player: Object, dialogue: string) -> (),
	},
	--- Functions that read the files in mods' `tables` folders. A table is `mod:name`, or `name` for one of this
	--- mod's. A cell that its row leaves out is 0, or empty.
	tables: {
		--- The row with this id, of the table `mod:name`, or this mod's `name`. If there is none, reading it stops the mod.
		row: (name: string, id: string) -> Row,
		--- A table's rows, as they are written.
		rows: (name: string) -> { Row },
	},
	task: {
		--- Ends a task. One that is running ends when it next waits.
		cancel: (thread: thread) -> (),
		--- Runs `work` at once, with these arguments, until it first waits. A waiting task goes on before `tick` is called.
		--- It survives a save and a rewind, but not an edit or an update: start it again in `reload`.
		spawn: <A...>(work: (A...) -> ...any, A...) -> thread,
		--- In a task: waits this many seconds, to the nearest tick, and at least until the next.
		wait: (seconds: number?) -> (),
		--- In a task: waits until `holds` gives something true, and gives that. It asks at once, and then in each tick.
		wait_until: <T>(holds: () -> T) -> T,
	},
	--- Functions that make texts with arguments and plurals, since API 1.1. A plain text is translated as it
	--- stands. Make a text that has a number or a name in it here, so that each player's game can translate it
	--- before the arguments are filled in.
	---
	--- The result is an encoded text, which can go wherever a player is shown a text, and counts towards that
	--- text's 1,024 bytes. It can be joined to others, put in capitals, saved, or used as an argument. Don't cut
	--- it or search it.
	texts: {
		--- As `nf.text`, for a text that isn't written in the script, such as a table's.
		format: (text: string, arguments: { [string]: any }?) -> string,
		--- As `nf.plural`, for texts that aren't written in the script.
		plural: (one: string, other: string, count: number, arguments: { [string]: any }?) -> string,
	},
}

return ({} :: any) :: Api
