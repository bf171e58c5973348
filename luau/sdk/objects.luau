-- Objects. What is only declared here is in interpreter/objects.cpp, for speed.
local nf, sdk = ...
local Object, host = sdk.Object, sdk.host

--- The middle of its foot; NaN if it is gone.
--: Object.position: (self: Object) -> vector
--- The yaw that it faces, in degrees; NaN if it is gone.
--: Object.yaw: (self: Object) -> number
--- Whether it is still in the world.
--: Object.exists: (self: Object) -> boolean
--- Whether it is in the world and has health.
--: Object.is_alive: (self: Object) -> boolean
--- Metres over the ground, centre to centre; NaN if either is gone.
--: Object.distance_to: (self: Object, other: Object) -> number
--- The level direction of `other`, of length 1; zero if they coincide or either is gone.
--: Object.direction_to: (self: Object, other: Object) -> vector
--- Its value of a property, if it has such a number. A flag is 1 or 0.
--: Object.number: (self: Object, property: string) -> number?
--- Has it walk for the next tick, at the x and z of `velocity`, in metres a second. A player can't be steered.
--: Object.steer: (self: Object, velocity: vector) -> ()
--- The number that a mod in Rust or C knows it by. Older objects have lower ones.
--: Object.id: (self: Object) -> number
--- The object with this id, as a message from a mod in Rust or C gives it.
--: nf.objects.from_id: (id: number) -> Object
--- The player who is nearest to a place.
--: nf.objects.nearest_player: (to: vector) -> Object
--- The middle of each object's foot; NaN for one that is gone.
--: nf.objects.positions: (objects: { Object }) -> { vector }
--- As `object:steer`, with one velocity for each of `bodies`.
--: nf.objects.steer: (bodies: { Object }, velocities: { vector }) -> ()

--- At 0 the body is dead.
--: Vitals.health: Gauge
--- What moves are paid with.
--: Vitals.effort: Gauge
--- The amount.
--: Gauge.now: number
--- The ceiling.
--: Gauge.most: number

local Gauge, gauge_class = sdk.class("Gauge")

--- How full it is, from 0 to 1.
function Gauge.fraction(self: Gauge): number
	return if self.most > 0 then self.now / self.most else 0
end

local function vitals_of(health: number, most_health: number, effort: number, most_effort: number): Vitals
	return {
		health = setmetatable({ now = health, most = most_health }, gauge_class),
		effort = setmetatable({ now = effort, most = most_effort }, gauge_class),
	}
end

local four_numbers = Object.vitals

--- Its health and effort; all 0 if it is gone or has no body.
function Object.vitals(self: Object): Vitals
	return vitals_of(four_numbers(self))
end

--- Whether it is a player's body.
function Object.is_player(self: Object): boolean
	return table.find(host.objects.players(), self) ~= nil
end

--- Turns it to face another object, at once.
function Object.face_towards(self: Object, other: Object)
	local direction = Object.direction_to(self, other)
	if direction ~= vector.zero then
		self:face(nf.yaw_of(direction))
	end
end

--- Has it deal a hit in the next tick, which every mod can alter and knows by `cause`.
function Object.strike(self: Object, target: Object, damage: number, cause: string, damage_type: string?)
	host.commands.strike({ attacker = self, target = target, damage = damage, cause = cause, damage_type = damage_type })
end

--- The bodies whose centres are within `radius` metres of `at` over the ground.
function nf.objects.near(at: vector, radius: number): { Object }
	return host.objects.near(at, radius)
end

--- Those of them whose kind has this tag.
function nf.objects.tagged_near(tag: string, at: vector, radius: number): { Object }
	assert(tag, "`tagged_near` needs a tag")
	return host.objects.near(at, radius, tag)
end

local function vectors_of(flat: { number }): { vector }
	local all = table.create(#flat // 3)
	for place = 1, #flat // 3 do
		all[place] = vector.create(flat[3 * place - 2], flat[3 * place - 1], flat[3 * place])
	end
	return all
end

--- Each object's width, height and depth; NaN for one that is gone. A body's are those of its capsule.
function nf.objects.sizes(objects: { Object }): { vector }
	return vectors_of(host.objects.sizes(objects))
end

--- Each body's or projectile's metres a second; zero for anything else, and NaN for one that is gone.
function nf.objects.velocities(objects: { Object }): { vector }
	return vectors_of(host.objects.velocities(objects))
end

--- Its width, height and depth; NaN if it is gone. A body's are those of its capsule.
function Object.size(self: Object): vector
	return nf.objects.sizes({ self })[1]
end

--- A body's or a projectile's metres a second; zero for anything else, and NaN if it is gone.
function Object.velocity(self: Object): vector
	return nf.objects.velocities({ self })[1]
end

--- Values of its properties, by name.
--: Spawning.props: { [string]: any }?
--- As `props`, with each name and its number in a list.
--: Spawning.numbers: { { any } }?
--- As `props`, with each name and its text in a list.
--: Spawning.texts: { { string } }?

local NONE = table.freeze({})

--- As `spawn`, with a size, a tilt and properties: `{ size = vector.create(8, 3, 1), props = { ruin = 0.5 } }`.
function nf.objects.spawn_with(kind: string, at: vector, yaw: number, how: Spawning): Object
	assert(type(how) == "table", "`spawn_with` takes a table after the yaw")
	local given = table.clone(how)
	given.numbers, given.texts, given.props = how.numbers or NONE, how.texts or NONE, nil
	if how.props then
		given.numbers, given.texts = table.clone(given.numbers), table.clone(given.texts)
		for name, value in how.props do
			local number = if value == true then 1 elseif value == false then 0 else value
			table.insert(if type(value) == "string" then given.texts else given.numbers, { name, number })
		end
	end
	return host.commands.spawn_with(kind, at, yaw, given)
end

--- Each object's health and effort; all 0 for one that is gone or has no body.
function nf.objects.vitals(objects: { Object }): { Vitals }
	local flat, all = host.objects.vitals(objects), table.create(#objects)
	for place = 1, #objects do
		all[place] = vitals_of(table.unpack(flat, 4 * place - 3, 4 * place))
	end
	return all
end

--- Each object's value of a property, or nil in its place if it has no such number. A flag is 1 or 0.
function nf.objects.numbers(objects: { Object }, property: string): { number? }
	local numbers = host.objects.numbers(objects, property)
	for place, number in numbers do
		if number ~= number then
			numbers[place] = nil
		end
	end
	return numbers
end

sdk.object_metatable.__index = Object

function sdk.object_metatable.__tostring(object: Object): string
	return `Object({object:id()})`
end
