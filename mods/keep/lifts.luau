--!strict
-- A lift needs no button: it sets off once someone has stepped on, and comes back for anyone who is left behind.
local nf = require("@nightfalls")

local SECONDS_TO_BOARD = 1.2

type Ride = { was_at: vector, rested: number, has_emptied: boolean }

local rides: { [nf.Object]: Ride } = {}

local function is_aboard(player: nf.Object, lift: nf.Object): boolean
	local apart = vector.abs(player:position() - lift:position())
	return apart.y < 1 and math.max(apart.x, apart.z) < lift:size().x / 2 - 0.3
end

-- From where it is to its other landing.
local function journey(lift: nf.Object): vector
	local out = vector.create(0, lift:number("rise") or 0, 0) - nf.heading(lift:yaw()) * (lift:number("back") or 0)
	return if lift:number("on") == 1 then -out else out
end

local function is_waiting_for(player: nf.Object, lift: nf.Object): boolean
	-- Height counts for most, so that it comes to whoever is on the other storey.
	local weight = vector.create(1, 10, 1)
	local apart = player:position() - lift:position()
	return vector.magnitude((apart - journey(lift)) * weight) < vector.magnitude(apart * weight)
end

local function work(lift: nf.Object, ride: Ride)
	local has_rider, is_awaited = false, false
	for _, player in nf.objects.players() do
		has_rider = has_rider or is_aboard(player, lift)
		is_awaited = is_awaited or is_waiting_for(player, lift)
	end
	local is_at_rest = lift:position() == ride.was_at
	ride.was_at = lift:position()
	-- A rider who has just arrived is given time to step off.
	ride.has_emptied = is_at_rest and (ride.has_emptied or not has_rider)
	local is_wanted = if has_rider then ride.has_emptied else is_awaited
	ride.rested = if is_at_rest and is_wanted then ride.rested + nf.run.TICK_SECONDS else 0
	if ride.rested > SECONDS_TO_BOARD then
		lift:set_number("on", if lift:number("on") == 1 then 0 else 1)
		ride.rested, ride.has_emptied = 0, false
	end
end

local lifts = {}

function lifts.tick()
	for _, lift in nf.objects.of_kind("lift") do
		if nf.story.holds(lift:text("when") or "") then
			rides[lift] = rides[lift] or { was_at = lift:position(), rested = 0, has_emptied = true }
			work(lift, rides[lift])
		end
	end
end

return lifts
