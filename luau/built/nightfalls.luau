--!strict
-- The types of `require("@nightfalls")`, for an editor with luau-lsp. The game doesn't run this file.
-- `nightfalls mod build` writes it afresh. Metres, seconds and degrees; Y is up and north is -Z.

--- How a run stands.
export type Standing = "Playing" | "Won" | "Lost"

--- What a defender did about a blow, or what it did to them.
export type Meeting = "Dodged" | "Blocked" | "Parried" | "GuardBroken" | "Staggered" | "Riposted" | "Backstabbed"

--- sRGB and opacity, as 0xRRGGBBAA.
export type Color = number

--- Where an element goes. Those that share an anchor stack downwards, oldest first.
export type Anchor = "TopLeft" | "Top" | "TopRight" | "Left" | "Center" | "Right" | "BottomLeft" | "Bottom" | "BottomRight"

--- A family of letters.
export type Typeface = "Serif" | "Sans"

--- What a node is. Since 1.1.
export type Form = "Rectangle" | "Row" | "Column" | "Text" | "Image" | "Line" | "Bar" | "Map"

--- A labelled bar.
export type Bar = {
	--- The colours at the fill's left end and at its right.
	colors: { Color },
	--- How full it is. It is brought within 0 to 1.
	fill: number,
	--- Above its left end.
	label: string,
	--- Above its right end.
	readout: string,
	--- From 10 to 1,200 pixels.
	width: number,
}

--- Glowing shards that fly from a place and fade.
export type Burst = {
	--- Their colour, such as "#ff8040".
	color: string,
	--- How many there are, up to 200. The default is 16.
	count: number?,
	--- How long they last, up to 3. The default is 0.6.
	seconds: number?,
	--- Metres across one. The default is 0.05.
	size: number?,
	--- Metres a second. The default is 3.
	speed: number?,
}

--- What a player has picked.
export type Choice = {
	--- The item's id.
	item: string,
	--- The menu's name.
	menu: string,
}

--- Something other than plain harm that came of a blow.
export type Clash = {
	--- Whose blow it was. It may be gone.
	attacker: Object,
	--- Whom it was meant for.
	defender: Object,
	--- What came of it.
	how: Meeting,
}

--- Where a ray or a ball first touches something. Since 1.1.
export type Contact = {
	--- The place on its surface.
	at: vector,
	--- The metres that the ray or the ball went.
	distance: number,
	--- The direction out of that surface, of length 1.
	normal: vector,
	--- The body, solid or terrain. None for the level ground.
	object: Object?,
}

--- A body that came into a trigger, or that went out of it, died or was removed.
export type Crossing = {
	--- The body.
	body: Object,
	--- The object whose kind says `trigger: true`.
	trigger: Object,
}

--- A body whose health reached 0. It is still in the world during this call. Afterwards it is
--- removed, unless it is a player, its body `remains` or a mod revives it.
export type Death = {
	--- Who struck or drained it last, if anyone.
	killer: Object?,
	--- Who died.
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
	--- Who made the move, or launched the projectile. It may be gone.
	attacker: Object,
	--- The move's name, the projectile's kind, or the name that a mod gave the blow.
	cause: string,
	--- The health that it takes, up to 1,000,000,000.
	damage: number,
	--- One of some manifest's `damage_types`, if it has one.
	damage_type: string?,
	--- Who is struck. It is alive in `alter`, but another mod may have removed it by `tick`.
	target: Object,
}

--- One line of a menu.
export type Item = {
	--- Shown while it is lit.
	detail: string,
	--- Whether it can be chosen. One that can't can still be read.
	enabled: boolean,
	--- A texture, as `mod:name`, or `name` for one of this mod's.
	icon: string?,
	--- What `chosen` and scripts call it.
	id: string,
	--- What the player reads.
	label: string,
	--- At the end of its line, such as a price.
	note: string,
}

--- A menu. One that can't be closed needs an item that can be chosen.
export type Menu = {
	--- Whether the player can close it without choosing.
	closable: boolean,
	--- Lays its items out as a grid with this many columns, from 1 to 8.
	columns: number?,
	--- Up to 64.
	items: { Item },
	--- What `chosen` calls it.
	name: string,
	--- Whether its player is safe from hits, drains and other mods' pushes while it is open.
	shelters: boolean?,
	--- The place, from 1, of the item that is lit as it opens and that the bot chooses.
	suggested: number?,
	--- Under its heading.
	text: string,
	--- Its heading.
	title: string,
}

--- What one mod has sent.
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

--- One part of a widget, since 1.1. A widget is a list of nodes, in which each is followed by its
--- children, and each of those by its own. x is to the right and y is down. A field that a node's
--- form has no use for stops the mod.
export type Node = {
	--- Where it is in the picture or in its parent; the middle by default. In a row or a column it
	--- only says which side it keeps to.
	anchor: Anchor?,
	--- Degrees that it is turned, clockwise.
	angle: number?,
	--- Makes it a mark at this place.
	at: vector?,
	--- The colour of a thin line round it.
	border: (Color | string)?,
	--- The nodes inside it.
	children: { Node }?,
	--- Whether its children are cut off at its edges.
	clips: boolean?,
	--- A box's background, a bar's fill, an image's tint, or the ink of a text or a line. It can be written "#ff8040".
	color: (Color | string)?,
	--- Of a bar: how full it is, which is brought within 0 to 1. With none, it keeps to the health of
	--- the object that it follows, or else of the player.
	fill: number?,
	--- Makes it a mark with a copy for each living body that isn't on the player's team.
	foes: boolean?,
	--- What it is. The function that makes it sets this.
	form: Form?,
	--- Of a row or a column: the space between its children.
	gap: number?,
	--- Of an image: a texture, as `mod:name`, or `name` for one of this mod's.
	image: string?,
	--- Of a mark: whether it stays at the map's edge while it is out of range.
	keeps_to_edge: boolean?,
	--- Makes a child of a map a mark, which follows this object.
	object: Object?,
	--- Moves it from there. The first node of a widget stacks with the other elements at its anchor,
	--- unless it has an offset.
	offset: { number }?,
	--- The space between its edges and its children.
	padding: number?,
	--- Rounds its corners. Half of its size makes a disc.
	radius: number?,
	--- Of a map: the metres from its middle to its top edge. The default is 20.
	range: number?,
	--- Its width and height. With none, or with 0 for either, it fits what it holds.
	size: { number }?,
	--- Of a text: how it is set. The default is small and plain.
	style: Style?,
	--- Makes it a mark with a copy for each object whose kind has this tag, except the dead.
	tag: string?,
	--- Of a text: what it says.
	text: string?,
	--- Of a line. The default is 1.
	thickness: number?,
	--- Of a line: its other end, from its own place.
	to: { number }?,
	--- Of a map: whether it turns with the camera, in place of having north up. Of a mark: whether
	--- it turns with its object.
	turns: boolean?,
	--- Of a map: the colour in which it draws the solids that are in the player's way.
	walls: (Color | string)?,
}

export type Object = {
	--- Gives a body `amount` of effort, or takes it if that is negative, within what it can hold.
	add_effort: (self: Object, amount: number) -> (),
	--- Hangs an object on a part or a bone of `holder`, or with an empty `socket` on its foot.
	--- `offset` is in metres and `turn` in degrees about each axis, as for a part of a look. The object
	--- goes when its holder does, travels with a player, and has its holder's position. It can't
	--- be solid, or have a body, a mover or a projectile.
	attach: (self: Object, holder: Object, socket: string, offset: vector?, turn: vector?) -> (),
	--- Whether it could start this move now: alive, free, within its depth, cooled down and able to pay.
	can_perform: (self: Object, move_name: string) -> boolean,
	--- Leaves an attached object at its holder's foot.
	detach: (self: Object) -> (),
	--- The level direction of `other`, of length 1; zero if they coincide or either is gone.
	direction_to: (self: Object, other: Object) -> vector,
	--- Metres over the ground, centre to centre; NaN if either is gone.
	distance_to: (self: Object, other: Object) -> number,
	--- The move that it is making, if any.
	doing: (self: Object) -> string?,
	--- Takes `amount` of health quietly: it is no hit, though it can be a death.
	drain: (self: Object, amount: number, source: Object?) -> (),
	--- Whether it is still in the world.
	exists: (self: Object) -> boolean,
	--- Turns an object to face `yaw` degrees, at once.
	face: (self: Object, yaw: number) -> (),
	--- Turns it to face another object, at once.
	face_towards: (self: Object, other: Object) -> (),
	--- The yaw that this player's camera faces, in degrees. NaN for anything but a player.
	gaze: (self: Object) -> number,
	--- Whether its look has this clip. Since 1.1.
	has_clip: (self: Object, clip: string) -> boolean,
	--- Whether its look has a part with this name, or a bone. Since 1.1.
	has_part: (self: Object, name: string) -> boolean,
	--- Whether its kind has this tag; false if it is gone.
	has_tag: (self: Object, tag: string) -> boolean,
	--- Gives a living body `amount` of health, up to its most.
	heal: (self: Object, amount: number) -> (),
	--- Whether this player's action is down.
	held: (self: Object, action: string) -> boolean,
	--- What it is attached to, if anything. Since 1.1.
	holder: (self: Object) -> Object?,
	--- The number that a mod in Rust or C knows it by. Older objects have lower ones.
	id: (self: Object) -> number,
	--- Whether it is in the world and has health.
	is_alive: (self: Object) -> boolean,
	--- Whether it is a body that is neither in the air nor afloat. Since 1.1.
	is_on_ground: (self: Object) -> boolean,
	--- Whether it is a player's body.
	is_player: (self: Object) -> boolean,
	--- Whether it is a player whom nothing can harm now: one in a menu that `shelters`, or on the
	--- way to another room. Since 1.1.
	is_sheltered: (self: Object) -> boolean,
	--- Its kind, as `mod:name`; none if it is gone.
	kind: (self: Object) -> string?,
	--- Makes a projectile of a kind, flying along `direction` at that kind's speed. It strikes
	--- the first body that is not on `attacker`'s team.
	launch: (self: Object, kind: string, at: vector, direction: vector) -> Object,
	--- As `play-clip`, over and over.
	loop_clip: (self: Object, clip: string, seconds: number?) -> (),
	--- The names of its body's moves, in alphabetical order. Since 1.1.
	moves: (self: Object) -> { string },
	--- Its value of a property, if it has such a number. A flag is 1 or 0.
	number: (self: Object, property: string) -> number?,
	--- The living bodies that are in this trigger.
	occupants: (self: Object) -> { Object },
	--- Starts one of a body's moves, the way that it faces, if it can.
	perform: (self: Object, move_name: string) -> (),
	--- Puts an object somewhere, facing `yaw` degrees, without passing through the space between. Like
	--- one that is spawned, it is brought up out of the ground. A mover travels from there.
	place: (self: Object, at: vector, yaw: number) -> (),
	--- Plays one of its look's clips once, in place of any other that a mod has asked for. It takes
	--- `seconds`, or else its own length.
	play_clip: (self: Object, clip: string, seconds: number?) -> (),
	--- The middle of its foot; NaN if it is gone.
	position: (self: Object) -> vector,
	--- Whether this player's action went down in this tick.
	pressed: (self: Object, action: string) -> boolean,
	--- Adds metres a second to a body's velocity, a player's too, up to 100 along each axis. Its
	--- kind's `gravity` and `friction` then take that away. Since 1.1.
	push: (self: Object, velocity: vector) -> (),
	--- Takes an object out of the world, with no death. A player stays, and the dead go in their own time.
	remove: (self: Object) -> (),
	--- Puts a body back where it began, with full health.
	revive: (self: Object) -> (),
	--- Has a body keep its guard up between its moves, or drop it. A player's follows their input.
	set_guard: (self: Object, up: boolean) -> (),
	--- Sets one object's number, in the property's own unit and range; or its flag, to 1 or 0. A
	--- body whose most health or effort changes keeps its share of it.
	set_number: (self: Object, property: string, value: number) -> (),
	--- Has a body turn to face another object from now on, whichever way it is steered, and in the
	--- moves that track. For a player it is a lock-on.
	set_target: (self: Object, target: Object?) -> (),
	--- Sets one object's value of a property that files write in quotes.
	set_text: (self: Object, property: string, value: string) -> (),
	--- Shows or hides a part and those inside it, whatever its `when` says. With none, it is as its look says.
	show_part: (self: Object, part: string, shown: boolean?) -> (),
	--- Its width, height and depth; NaN if it is gone. A body's are those of its capsule.
	size: (self: Object) -> vector,
	--- Has it walk for the next tick, at the x and z of `velocity`, in metres a second. A player can't be steered.
	steer: (self: Object, velocity: vector) -> (),
	--- Ends the clip that a mod has asked for.
	stop_clip: (self: Object) -> (),
	--- Has it deal a hit in the next tick, which every mod can alter and knows by `cause`.
	strike: (self: Object, target: Object, damage: number, cause: string, damage_type: string?) -> (),
	--- Whom it faces: a player's lock-on, or what `commands.set-target` gave it.
	target: (self: Object) -> Object?,
	--- Its body's team; none if it is gone or has no body.
	team: (self: Object) -> string?,
	--- Its value of a property that files write in quotes: a text, a choice, a colour, a kind or
	--- another object's name. None if it has no such property, or for heights. It is cut at 1,024 bytes.
	text: (self: Object, property: string) -> string?,
	--- Gives a part and those inside it a colour, such as "#ff0000". With none, it has its own again.
	tint_part: (self: Object, part: string, color: string?) -> (),
	--- A body's or a projectile's metres a second; zero for anything else, and NaN if it is gone.
	velocity: (self: Object) -> vector,
	--- Its health and effort; all 0 if it is gone or has no body.
	vitals: (self: Object) -> Vitals,
	--- Has a body use something, such as a switch, as a player's press would, however far off it is.
	work: (self: Object, thing: Object) -> (),
	--- The yaw that it faces, in degrees; NaN if it is gone.
	yaw: (self: Object) -> number,
}

--- What more a menu can have. Since 1.1.
export type Options = {
	--- Lays its items out as a grid with this many columns, from 1 to 8.
	columns: number?,
	--- A texture for each item in turn, as `mod:name` or this mod's `name`; empty for an item with none.
	icons: { string },
	--- Whether its player is safe while it is open. No hit or drain reaches them, and no other mod can
	--- push them, take their effort or start their moves.
	shelters: boolean,
}

--- Where a label is, and who sees it. Since 1.1.
export type Pin = {
	--- From the top of that object; or with no object, its place in the world.
	at: vector?,
	--- The object that it follows, and goes with.
	object: Object?,
	--- The one player who sees it. With none, all do.
	player: Object?,
	--- Metres from the camera within which it is seen. The default is 30.
	reach: number?,
	--- Metres a second at which it floats up.
	rise: number?,
	--- How long it lasts. It fades at the end.
	seconds: number?,
	--- Whether it is seen when a solid is in the way.
	through_walls: boolean?,
}

--- Where a camera is, and the way that it looks.
export type Ray = {
	--- Of length 1.
	direction: vector,
	--- Its place.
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

--- How an object differs from its kind as it is spawned. Since 1.1.
export type Spawning = {
	--- As `props`, with each name and its number in a list.
	numbers: { { any } }?,
	--- Values of its properties, by name.
	props: { [string]: any }?,
	--- Its width, height and depth. As in a room, it stretches the look and the solids, but not a body.
	size: vector?,
	--- As `props`, with each name and its text in a list.
	texts: { { string } }?,
	--- Its pitch and roll, in degrees. Bodies, starts, terrain and water can't be tilted.
	tilt: { number }?,
}

--- How a text is set.
export type Style = {
	--- Its colour.
	color: Color,
	--- Its size, from 1 to 128 pixels.
	size: number,
	--- The space added between letters, from 0 to 128 pixels.
	spacing: number,
	--- Its typeface.
	typeface: Typeface,
}

--- A switch that went on or off.
export type Switching = {
	--- The object whose kind has the switch.
	object: Object,
	--- Whether it went on.
	on: boolean,
	--- The body that last worked it, if any has.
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

--- Changes to a camera. What is left out stays as it is.
export type View = {
	--- Metres behind the point that it looks at, from 0 to 500. Walls still bring it nearer.
	distance: number?,
	--- Degrees from the top of the picture to the bottom, from 5 to 140.
	field_of_view: number?,
	--- Whether it is at the body's eyes.
	first_person: boolean?,
	--- The object that it orbits, in place of the player. The player's own body brings it back.
	follow: Object?,
	--- Moves the point that it looks at: x metres to the right, y up and z back.
	offset: vector?,
	--- Degrees that it looks down, in place of its kind's `pitch`. The player still tilts it from there.
	pitch: number?,
	--- The least and the most that it can look down, each from -89 to 89. Make them equal to fix the pitch.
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
	--- Each player's camera, since API 1.1. Each mod's changes are kept apart. Where two mods set the
	--- same thing, the later in load order has its way. A mod's changes end when it is stopped.
	camera: {
		--- What is under the middle of a player's picture, within `reach` metres of the camera. Their own
		--- body doesn't count.
		aim: (player: Object, reach: number) -> Contact?,
		--- A player's camera, with no shake. None for anything but a player.
		eye: (player: Object) -> Ray?,
		--- Command: takes back all of this mod's changes to a player's camera, likewise.
		reset: (player: Object, seconds: number?) -> (),
		--- Command: changes a player's camera, easing over `seconds`, or else at once.
		set: (player: Object, view: View, seconds: number?) -> (),
		--- Command: shakes one player's camera, or everyone's. `strength` is from 0 to 1, and dies away
		--- over `seconds`, up to 60. The strongest shake counts. Players can turn shaking down.
		shake: (player: Object?, strength: number, seconds: number) -> (),
	},
	--- Commands that change the room's sky, fog, light and sound, since API 1.1. A field is named as in
	--- a room's file, with a dot: `sky.color`, `fog.end`, `moon.brightness`, `picture.exposure` or
	--- `sound.music`. A change fades over `seconds`, or else comes at once. Mods' changes combine as
	--- they do for a camera, and stay in their room.
	environment: {
		--- Takes back all of this mod's changes.
		reset: (seconds: number?) -> (),
		--- Changes the room's sky, fog, light and sound, by the room file's own fields: `{ sky = { color = "#401010" } }`.
		--- It fades over `seconds`, or else comes at once. The fog's `end` can be written `end_`.
		set: (changes: { [string]: { [string]: any } }, seconds: number?) -> (),
		--- Sets a field that is a number; or a flag, to 1 or 0.
		set_number: (field: string, value: number, seconds: number?) -> (),
		--- Sets a field that files write in quotes: a colour, a tone mapping, or a sound, which is empty for silence.
		set_text: (field: string, value: string, seconds: number?) -> (),
	},
	--- What has happened since the last `tick`, each in order. Every mod is told of each event once,
	--- in `tick`; what a command causes is told in the next one.
	events: {
		--- The clashes. A blow that also takes health is among the hits as well.
		clashes: () -> { Clash },
		--- The deaths.
		deaths: () -> { Death },
		--- The bodies that came into triggers.
		entered: () -> { Crossing },
		--- The hits that landed, with their damage as mods left it.
		hits: () -> { Hit },
		--- The bodies that are no longer in them.
		left: () -> { Crossing },
		--- The objects that are gone, for any reason.
		removed: () -> { Object },
		--- The objects that came into the world after the room began, projectiles among them.
		spawned: () -> { Object },
		--- The switches that went on or off.
		switched: () -> { Switching },
		Meeting: {
			--- A backstab has begun on them.
			Backstabbed: Meeting,
			--- Their guard met it.
			Blocked: Meeting,
			--- It came while they were invulnerable.
			Dodged: Meeting,
			--- Their guard met it, and broke.
			GuardBroken: Meeting,
			--- They parried it.
			Parried: Meeting,
			--- A riposte has begun on them.
			Riposted: Meeting,
			--- It broke their poise.
			Staggered: Meeting,
		},
	},
	--- Commands that tell the bot what a person would know to do. It fights what is in reach, then
	--- heads for the oldest goal that it can get to, and with none it looks for foes.
	goals: {
		--- Takes a goal away.
		clear: (name: string) -> (),
		--- Has the bot go within `radius` metres of a place, until the goal of this name is cleared.
		go_to: (name: string, at: vector, radius: number) -> (),
		--- The same, and there it presses `action` twice a second.
		press_at: (name: string, action: string, at: vector, radius: number) -> (),
	},
	--- Commands for what a player sees over the picture. An element stays until it is hidden or shown
	--- anew under the same name. Sizes are pixels of a picture 720 high.
	hud: {
		--- A box that is filled from the left. With no `fill`, it keeps to the health of what it follows, or of the player.
		bar: (fields: Node?, children: { Node }?) -> Node,
		--- A box whose children stand one above another.
		column: (fields: Node?, children: { Node }?) -> Node,
		--- `color` with its opacity multiplied by `strength`, which is from 0 to 1.
		faded: (color: Color, strength: number) -> Color,
		--- Takes an element down.
		hide: (player: Object, name: string) -> (),
		--- Takes a label down. Since 1.1.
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
		--- Hides another mod's element from a player, or shows it again. `element` is `mod:name`, or `mod:*`
		--- for them all. It stays hidden, however often it is shown, while this mod runs. Since 1.1.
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
			--- Its `image`.
			Image: Form,
			--- A line from its own place `to` another.
			Line: Form,
			--- A box that shows the room from above, with the player in the middle. It needs a `size`.
			Map: Form,
			--- A box. Each of its children is put at its own `anchor` in it.
			Rectangle: Form,
			--- A box whose children stand side by side.
			Row: Form,
			--- Its `text`, in its `style`.
			Text: Form,
		},
		Style: {
			--- Small and plain, as for a count or a hint.
			LABEL: Style,
			--- Pale serif capitals, as for a heading.
			TITLE: Style,
		},
		Typeface: {
			--- For labels and numbers.
			Sans: Typeface,
			--- For titles.
			Serif: Typeface,
		},
	},
	--- Commands that change how objects are drawn, since API 1.1. None changes what they collide with
	--- or strike. A part is named as in its kind's look, and an empty name is the whole object.
	looks: {
		--- Throws a burst of particles from a place.
		emit: (at: vector, burst: Burst) -> (),
	},
	--- Lists for a player to choose from. While one is open the game goes on, and that player does nothing else.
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
	--- How mods talk to one another without depending on one another.
	messages: {
		--- The messages on this topic since the last tick. One that isn't CBOR is logged and passed over.
		received: (topic: string) -> { Message },
		--- Sends a value to every mod that asks for `topic` in the next tick, this one included. It goes as CBOR.
		send: (topic: string, body: any) -> (),
	},
	--- Finding objects, and reading them. Lists of objects are oldest first, and facts about many
	--- objects cross as flat lists of numbers.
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
		--- The players' bodies, by seat. There is always one. A mod can't remove them, but in co-op one is
		--- spawned as a guest joins, and removed as they leave.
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
		--- Every object whose kind has this tag. No one declares tags, so a misspelt one finds nothing.
		tagged: (tag: string) -> { Object },
		--- Those of them whose kind has this tag.
		tagged_near: (tag: string, at: vector, radius: number) -> { Object },
		--- Each body's or projectile's metres a second; zero for anything else, and NaN for one that is gone.
		velocities: (objects: { Object }) -> { vector },
		--- Each object's health and effort; all 0 for one that is gone or has no body.
		vitals: (objects: { Object }) -> { Vitals },
		--- One number for each object: the yaw that it faces, in degrees. NaN if it is gone.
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
	--- The run as a whole.
	run: {
		--- The length of a tick, in seconds.
		TICK_SECONDS: number,
		--- Whether this is the first tick since the players came from another room. Since 1.1.
		has_arrived: () -> boolean,
		--- Whether the mod with this id is among the room's, as an `optional` one may not be.
		has_mod: (mod_id: string) -> boolean,
		--- Whether this is the last tick before the players leave. Since 1.1.
		is_leaving: () -> boolean,
		--- How many times the players have travelled in this run. Since 1.1.
		journeys: () -> number,
		--- Command: marks the run as lost, unless it is already won or lost.
		lose: () -> (),
		--- How the run stands.
		outcome: () -> Standing,
		--- Whether the players' kind is this mod's, or is `like` one of this mod's. If so, their HUD,
		--- their deaths and the outcome are this mod's to look after.
		owns_players: () -> boolean,
		--- Command: sets the value that tests, other mods and a run's report know as `mod:name`.
		publish: (name: string, value: number) -> (),
		--- The value that some mod has published, by `mod:name`.
		published: (name: string) -> number?,
		--- This room's id, as `travel` takes it. Since 1.1.
		room: () -> string,
		--- The room's name, as its file gives it.
		room_name: () -> string,
		--- Seconds played in this room.
		seconds: () -> number,
		--- Ticks played in this room: 0 in `start`, and 1 in the first `tick`.
		ticks: () -> number,
		--- Ticks since the run began, in whatever rooms. Since 1.1.
		total_ticks: () -> number,
		--- Command: takes every player to a room, behind a fade of a third of a second. `room` is `mod:name`,
		--- or `name` for one of this mod's. They come to the start with the id `start`, or to the first. A
		--- room that they have been in is as they left it. While one journey is under way, no other begins. Since 1.1.
		travel: (room: string, start: string?) -> (),
		--- Command: as `travel`, but that room begins anew, and mods `start` in it again. It can be this
		--- room, as for the next floor of a dungeon that is built at random. Since 1.1.
		travel_afresh: (room: string, start: string?) -> (),
		--- Why the journey that was asked for in the last tick can't be made, if it can't. Everyone
		--- stays where they are. Since 1.1.
		travel_error: () -> string?,
		--- Command: marks the run as won, unless it is already won or lost.
		win: () -> (),
		Standing: {
			--- Lost. Play goes on.
			Lost: Standing,
			--- Neither won nor lost yet.
			Playing: Standing,
			--- Won. Play goes on.
			Won: Standing,
		},
	},
	--- What the player has chosen among this mod's `settings.ron`, or else the defaults there.
	settings: {
		--- A setting that is `true` or `false`.
		flag: (name: string) -> boolean,
		--- A number, in the setting's own unit; or a flag, as 1 or 0.
		number: (name: string) -> number,
		--- A setting that files write in quotes, such as a choice.
		text: (name: string) -> string,
	},
	--- Commands that play the files in mods' `sounds` folders.
	sounds: {
		--- Plays `mod:name`, or this mod's `name`, alike everywhere. `volume` is from 0 to 1, which is the default.
		play: (name: string, volume: number?) -> (),
		--- Plays a sound that comes from a place, and fades with distance.
		play_at: (name: string, at: vector, volume: number?) -> (),
	},
	--- Questions about walls, land and water, and the ways round them.
	space: {
		--- What a ball of `radius` metres first touches on its way from `start` to `end`. Unlike `sweep`,
		--- it also meets the level ground, and every living body but `ignored`. Since 1.1.
		cast: (start: vector, end_: vector, radius: number, ignored: Object?) -> Contact?,
		--- The metres of water over a place.
		depth: (at: vector) -> number,
		--- The height of what is underfoot at a place: the top of a solid that is no higher than a step
		--- above it, or else the ground or the terrain, however high that is.
		floor: (at: vector) -> number,
		--- Whether an object of this kind, at its usual size, would stand clear of solids there.
		has_room: (kind: string, at: vector) -> boolean,
		--- Whether no solid stands between two places on the floor, a metre above it.
		in_sight: (one: vector, other: vector) -> boolean,
		--- A place to spawn a `kind`, in any room: it has room, it is in sight of `from`, and it is as like `from + offset`
		--- as can be. It tries other directions first, and then shorter distances.
		open_spot: (kind: string, from: vector, offset: vector) -> vector?,
		--- The corners of a way for `body` to walk to `goal`, in turn, at a height of 0. If there is no way, it leads to the
		--- nearest place that there is one to. It can stop short; to follow one to its end, use a `Route`.
		path: (body: Object, goal: vector) -> { vector },
		--- The metres that a ball of `radius` metres travels from `start` towards `end` before it
		--- touches a solid or terrain: the whole distance if it touches none. Bodies, water and the level
		--- ground don't count.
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
	--- A store for each mod that outlasts runs, for scores and unlocks, since API 1.1. It holds up to
	--- 1,000 keys and 64 KiB. In co-op it is the host's.
	storage: {
		--- The value under a key in this mod's lasting storage, or nil.
		get: (key: string) -> any,
		--- Keeps a number, a string, a boolean, a vector or a table of those under a key. With nil, it removes that key.
		set: (key: string, value: any) -> (),
	},
	--- Flags, the objective and dialogue, which rooms can also use with no code. All mods share
	--- them. A list of flags is names with spaces between, each with a `!` before it if it is not to be set.
	story: {
		--- Whether each of these flags is as the list says.
		holds: (names: string) -> boolean,
		--- Whether this player is watching a staged shot. One begins as its camera's switch goes on.
		is_watching: (player: Object) -> boolean,
		--- Command: makes each of these flags as the list says.
		set_flags: (names: string) -> (),
		--- Command: tells every player what to do next, and marks a place for it. Empty text takes it down.
		set_objective: (text: string, at: vector?) -> (),
		--- Command: begins a dialogue with a player, in place of any menu. It is `mod:name`, or `name` for
		--- one of this mod's. Its own mod hears of each choice from `menus.chosen`.
		talk: (player: Object, dialogue: string) -> (),
	},
	--- The files in mods' `tables` folders. A table is `mod:name`, or `name` for one of this mod's. A
	--- cell that its row leaves out is 0, or empty.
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
	--- Texts that carry arguments and plurals, since API 1.1. A plain text is translated as it stands.
	--- One with a number or a name in it is made here, so that each player's game can translate it first.
	---
	--- The result goes wherever a player is shown a text, and counts towards its 1,024 bytes. It can be
	--- joined to others, put in capitals, saved, or be an argument itself. Don't cut it or search it.
	texts: {
		--- As `nf.text`, for a text that isn't written in the script, such as a table's.
		format: (text: string, arguments: { [string]: any }?) -> string,
		--- As `nf.plural`, for texts that aren't written in the script.
		plural: (one: string, other: string, count: number, arguments: { [string]: any }?) -> string,
	},
}

return ({} :: any) :: Api
