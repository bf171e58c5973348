-- The claims of `prover`, made from Luau with that mod's data. Each fails at the first thing that is untrue.
local nf = require("@nightfalls")
local events, menus, objects, space, story = nf.events, nf.menus, nf.objects, nf.space, nf.story

local state = nf.state({ numbers = {}, timer = nf.Timer.new(), beat = nf.Timer.new(), route = space.Route.new() })
local player, near, far, plate = nil, nil, nil, nil
local X, Y, Z = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1)

local function is_alike(one: any, other: any): boolean
	if type(one) ~= "table" or type(other) ~= "table" then
		return one == other
	end
	for _, pair in { { one, other }, { other, one } } do
		for key, value in pair[1] do
			if not is_alike(value, rawget(pair[2], key)) then
				return false
			end
		end
	end
	return true
end

local function same(found: any, expected: any)
	assert(is_alike(found, expected), "these differ")
end

local function health(of: nf.Object): number
	return of:vitals().health.now
end

local claims = {}

function claims.reading()
	same({ nf.run.room_name(), nf.run.owns_players(), nf.run.seconds() }, { "Yard", false, nf.run.TICK_SECONDS })
	assert(nf.run.has_mod("base") and not nf.run.has_mod("serpent"), "mods")
	same({ nf.run.published("base:score"), nf.run.published("none") }, { 0 })
	same({ nf.settings.number("depth"), nf.settings.flag("loud") }, { 2.5, true })
	same({ objects.tagged("straw"), objects.of_kind("dummy") }, { { near, far }, { near, far } })
	same({ objects.of_kind("base:knight"), objects.named("nobody") }, { { player } })
	same({ objects.near(vector.zero, 2), objects.tagged_near("straw", vector.zero, 9.9) }, { { near, player }, { near } })
	same({ near:position(), near:yaw(), near:distance_to(player), near:direction_to(player) }, { X * 2, 90, 2, -X })
	same({ near:direction_to(near), objects.nearest_player(X), objects.from_id(far:id()) }, { vector.zero, player, far })
	same({ near:kind(), near:team(), plate:team() }, { "prover:dummy", "straw" })
	same(objects.numbers({ far, plate, near }, "health"), { 10, nil, 4 })
	same({ objects.positions({ near, player }), objects.yaws({ near }) }, { { X * 2, vector.zero }, { 90 } })
	same({ objects.vitals({ far, near })[2].health.most, near:vitals().health:fraction() }, { 4, 1 })
	same({ near:number("angry"), near:text("motto"), near:text("health"), plate:number("health") }, { 1, "stand" })
	assert(near:has_tag("straw") and player:is_player() and not near:is_player() and not plate:is_alive(), "tags")
	same({ typeof(near), math.round(nf.yaw_of(nf.heading(30))), nf.hud.faded(0x102030c8, 0.5) }, { "Object", 30, 0x10203064 })
	return true
end

function claims.making(tick)
	if tick == 1 then
		state.made = objects.spawn("dummy", vector.create(5, -3, 5), 450)
		assert(not state.made:exists(), "it is found in the next call")
		state.made:drain(5)
		state.made:set_number("health", 20)
		state.made:set_text("motto", "rise")
		near:remove()
		far:place(X * 1e30, 0)
		far:face(-30)
	elseif tick == 2 then
		same({ events.spawned(), events.removed() }, { { state.made }, { near } })
		same({ state.made:position(), state.made:yaw(), far:yaw() }, { vector.create(5, 0, 5), 90, -30 })
		same({ health(state.made), state.made:text("motto"), far:position() }, { 10, "rise", X * 10000 })
		assert(near:position() ~= near:position() and near:kind() == nil, "it is gone")
		near:steer(near:position())
		near:face_towards(far)
		same(space.path(near, near:position()), {})
		player:steer(X)
	else
		same(player:position(), vector.zero)
	end
	return tick == 4
end

function claims.fighting(tick)
	if tick == 1 then
		assert(near:can_perform("jab"), "it is free")
		near:perform("jab")
		far:strike(player, 1e30, "feather")
		far:strike(player, 10, "hammer")
	elseif tick == 2 then
		same({ near:doing(), near:vitals().effort.now, health(player) }, { "jab", 6, 80 })
		same(events.hits(), { { attacker = far, target = player, cause = "hammer", damage = 20 } })
	elseif tick == 10 then
		player:heal(5)
		near:add_effort(-50)
		near:drain(9, player)
		far:drain(10)
	elseif tick == 11 then
		same({ health(player), near:vitals().effort.now }, { 78, 0 })
		same(events.deaths(), { { object = near, killer = player }, { object = far } })
		far:revive()
	elseif tick == 12 then
		same({ near:exists(), health(far) }, { false, 10 })
	end
	return tick == 12
end

function claims.defending(tick)
	if tick == 1 then
		near:face(0)
		near:set_target(player)
		near:set_guard(true)
		player:strike(far, 8, "torch", "fire")
	elseif tick == 2 then
		same({ health(far), events.hits()[1].damage_type, near:target(), far:target() }, { 4, "fire", player })
	elseif tick == 20 then
		player:perform("attack")
	end
	return is_alike(events.clashes(), { { attacker = player, defender = near, how = events.Meeting.Blocked } })
end

function claims.choosing(tick)
	if tick == 1 then
		local items = { menus.Item.new("barred", "Barred"), menus.Item.new("bread", "Bread"), menus.Item.new("salt", "Salt") }
		items[1].enabled = false
		local menu = menus.Menu.new("stall", "The stall", items)
		menu.closable = false
		menus.show(player, menu:suggesting("salt"))
	end
	local chosen = menus.chosen(player)
	same(menus.is_open(player), tick > 1 and chosen == nil)
	if chosen then
		nf.hud.toast_for(player, `{chosen.item} from the {chosen.menu}`)
	end
	return chosen ~= nil
end

function claims.texts()
	local one, other = nf.plural("$count bell", "$count bells", 1), nf.plural("$count bell", "$count bells", 2)
	nf.hud.toast(string.upper(nf.text("$one and $other, for $5", { one = one, other = other })))
	return true
end

function claims.tables()
	local straw, air = table.unpack(nf.tables.rows("wares"))
	same({ straw.id, straw:number("price"), straw:text("kind") }, { "straw", 2.5, "prover:dummy" })
	same({ straw:amounts("adds"), air:amounts("adds"), air:flag("rare") }, { { health = 3 }, {}, false })
	return nf.tables.row("prover:wares", "straw"):flag("rare")
end

function claims.shooting(tick)
	if tick == 1 then
		far:launch("dart", vector.create(5, 1, 0), -X)
		far:launch("dart", vector.create(9, 1, 9), Y)
	elseif tick == 30 then
		same({ #objects.of_kind("dart"), health(player), health(near) }, { 1, 95, 4 })
	end
	return tick == 31
end

function claims.triggers(tick)
	local crossed = { { trigger = plate, body = near } }
	same({ events.entered(), events.left() }, { if tick == 2 then crossed else {}, if tick == 3 then crossed else {} })
	same(plate:occupants(), if tick == 2 then { near } else {})
	near:place(if tick == 1 then X * -2.7 else X * 2, 0)
	return tick == 4
end

function claims.goals()
	nf.goals.go_to("inside the wall", Z * -5, 0.1)
	nf.goals.press_at("greet", "wave", X - Z * 7, 0.5)
	return player:pressed("wave") and player:position().z < -6
end

function claims.messages(tick)
	local news = { 7, "hail", { who = near, at = X, share = 0.5 } }
	same(nf.messages.received("prover:news"), if tick == 2 then { { sender = "prover", body = news } } else {})
	if tick == 1 then
		nf.messages.send("prover:news", news)
		nf.messages.send("prover:other", "no")
	end
	return tick == 3
end

function claims.walls(tick)
	if tick == 1 then
		assert(math.abs(space.sweep(Y, Y - Z * 10, 0.5) - 4.4) < 0.01, "sweep")
		assert(not space.in_sight(player:position(), far:position()) and space.in_sight(vector.zero, X), "sight")
		assert(not space.has_room("dummy", Z * -4.6) and space.has_room("dummy", Z * -4.4), "room")
		local spot = space.open_spot("dummy", vector.zero, Z * -8)
		assert(math.abs(vector.magnitude(spot) - 8) < 0.01 and math.abs(spot.x) > 3, "spot")
		same(space.path(far, X * 3 - Z * 20), { X * 3 - Z * 20 })
	end
	far:steer(state.route:towards(far, player:position()) * 4)
	local has_come = far:distance_to(player) < 1
	assert(if has_come then tick > 160 else tick < 190, `at tick {tick}`)
	return has_come
end

function claims.input()
	if player:held("wave") then
		same({ player:pressed("wave"), player:gaze() }, { #state.numbers == 0, 40 })
		table.insert(state.numbers, 0)
	end
	return #state.numbers == 30 and not player:held("wave")
end

function claims.time(tick)
	if tick == 1 then
		state.timer = nf.Timer.after(0.5)
		same({ state.timer:is_running(), state.timer:seconds_left() }, { true, 0.5 })
	end
	same({ state.timer:rings(), state.beat:rings_every(0.25) }, { tick == 31, tick > 1 and tick % 15 == 1 })
	local roll = nf.random.number(2, 3)
	assert(roll >= 2 and roll < 3 and not table.find(state.numbers, roll), "roll")
	table.insert(state.numbers, roll)
	nf.run.publish("roll", state.numbers[1])
	same({ nf.random.chance(1), nf.random.chance(0), nf.random.pick({ 4 }), nf.random.pick({}) }, { true, false, 4 })
	return tick == 50
end

function claims.story(tick)
	local lever, camera = objects.of_kind("base:lever")[1], objects.of_kind("base:camera")[1]
	if tick == 1 then
		story.set_flags("oiled")
		story.set_objective("Mind the lever", X)
		objects.spawn("base:lever", X * 30, 0):set_text("when", "oiled")
		objects.spawn("base:camera", Y, 0):set_number("lasts", 0.1)
	elseif tick == 2 then
		assert(story.holds("oiled !rusty"), "flags")
		near:work(lever)
	elseif tick == 3 then
		same(events.switched(), { { object = lever, user = near, on = true } })
		camera:set_number("on", 1)
	elseif tick == 5 then
		assert(story.is_watching(player), "shot")
	elseif tick == 20 then
		story.talk(player, "riddle")
	end
	return is_alike(menus.chosen(player), { menu = "riddle", item = "night" })
end

function claims.land(tick)
	local at = X * 50
	if tick == 1 then
		objects.spawn("base:terrain", at, 0):set_text("heights", "0 1; 0 1")
		objects.spawn("base:water", at + Y, 0)
		return false
	end
	same({ space.floor(at), space.depth(at + Y * 0.5) }, { 0.5, 1.5 })
	return true
end

local mod = {}

function mod.start()
	player, near, far, plate = objects.players()[1], objects.named("near"), objects.named("far"), objects.named("plate")
end

function mod.alter(hit: nf.Hit)
	if hit.cause == "feather" then
		return false
	end
	return if hit.cause == "hammer" then hit.damage * 2 else nil
end

function mod.tick()
	if nf.run.outcome() == nf.run.Standing.Playing and claims[nf.settings.text("claim")](nf.run.ticks()) then
		nf.run.win()
	end
end

return mod
