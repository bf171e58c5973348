-- Walls, and the ways round them.
local nf, sdk = ...
local host = sdk.host

local UP = vector.create(0, 1, 0)
local LEVEL = vector.create(1, 0, 1)
-- Metres from a corner at which a body heads for the next.
local ROUNDED = 0.15
-- For a crowd: ticks between one body's paths, and the corners that are kept of each.
local INTERVAL = 30
local KEPT = 6

--- Whether no solid stands between two places on the floor, a metre above it.
function nf.space.in_sight(one: vector, other: vector): boolean
	return host.space.sweep(one + UP, other + UP, 0.1) >= vector.magnitude(other - one) - 0.01
end

--- A place to spawn a `kind`, in any room: it has room, it is in sight of `from`, and it is as like `from + offset`
--- as can be. It tries other directions first, and then shorter distances.
function nf.space.open_spot(kind: string, from: vector, offset: vector): vector?
	local yaw, reach = nf.yaw_of(offset), vector.magnitude(offset * LEVEL)
	for share = 1, 0.25, -0.25 do
		for step = 1, 24 do
			local turn = step // 2 * if step % 2 == 0 then 15 else -15
			local spot = from + (nf.heading(yaw + turn) * reach + UP * offset.y) * share
			if host.space.has_room(kind, spot) and nf.space.in_sight(from, spot) then
				return spot
			end
		end
	end
	return nil
end

--- The corners of a way for `body` to walk to `goal`, in turn, at a height of 0. If there is no way, it leads to the
--- nearest place that there is one to. It can stop short; to follow one to its end, use a `Route`.
function nf.space.path(body: Object, goal: vector): { vector }
	local flat, corners = host.space.path(body, goal), {}
	for place = 1, #flat // 2 do
		corners[place] = vector.create(flat[2 * place - 1], 0, flat[2 * place])
	end
	return corners
end

-- The first corners of a path, last first.
local function stacked(body: Object, goal: vector, most: number): { vector }
	local flat, corners = host.space.path(body, goal), {}
	for place = math.min(#flat // 2, most), 1, -1 do
		table.insert(corners, vector.create(flat[2 * place - 1], 0, flat[2 * place]))
	end
	return corners
end

-- Drops the corners that have been reached, and gives the direction of the next.
local function follow(corners: { vector }, from: vector): vector
	for place = #corners, 1, -1 do
		local way = (corners[place] - from) * LEVEL
		local metres = vector.magnitude(way)
		if metres >= ROUNDED then
			return way / metres
		end
		corners[place] = nil
	end
	return vector.zero
end

local Route, route_class = sdk.class("Route")
local Routes, routes_class = sdk.class("Routes")
nf.space.Route, nf.space.Routes = {}, {}

--- One body's way round walls to a goal that may move. Keep one for each body.
function nf.space.Route.new(): Route
	return setmetatable({ corners = {}, fresh = nf.Timer.new() }, route_class)
end

--- The direction to steer `body` in this tick, of length 1; zero once it can get no nearer.
function Route.towards(self: Route, body: Object, goal: vector): vector
	assert(typeof(body) == "Object" and type(goal) == "vector", "`towards` takes a body and a vector")
	if not self.fresh:is_running() then
		self.corners = stacked(body, goal, math.huge)
		-- Unevenly, so that a pack doesn't all search in one tick.
		self.fresh = nf.Timer.after(nf.random.number(0.4, 0.7))
	end
	return follow(self.corners, body:position())
end

--- The ways of a whole crowd to one goal, at a fraction of the cost of a `Route` for each body.
function nf.space.Routes.new(): Routes
	return setmetatable({ ways = {} }, routes_class)
end

--- The direction to steer each of `bodies` in this tick.
function Routes.towards(self: Routes, bodies: { Object }, goal: vector): { vector }
	assert(type(bodies) == "table" and type(goal) == "vector", "`towards` takes a list of bodies and a vector")
	local turn, directions = host.run.ticks() % INTERVAL, nf.objects.positions(bodies)
	local old = self.ways
	-- Now and then it forgets the bodies that are no longer among them.
	local ways = if turn == 0 then {} else old
	for place, body in bodies do
		local corners = if body:id() % INTERVAL == turn then stacked(body, goal, KEPT) else old[body]
		ways[body] = corners
		directions[place] = if corners then follow(corners, directions[place]) else vector.zero
	end
	self.ways = ways
	return directions
end
