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

local function about(found: vector, x: number, y: number, z: number)
	local error = vector.abs(found - vector.create(x, y, z))
	assert(math.max(error.x, error.y, error.z) <= 0.02, `it is {found}`)
end

function claims.spawning(tick: number)
	if tick == 1 then
		local size = vector.create(2, 0.2, 6)
		objects.spawn_with("base:wall", X * 20, 0, { size = size, props = { seed = 7 } })
		objects.spawn_with("base:wall", X * 30, 0, { size = size, tilt = { 30, 0 } })
		objects.spawn_with("banner", vector.zero, 0, { props = { motto = "onward" } })
	end
	if tick < 30 then
		return false
	end
	local _, slab, ramp = table.unpack(objects.of_kind("base:wall"))
	about(slab:size(), 2, 0.2, 6)
	about(objects.sizes({ near })[1], 0.8, 1.8, 0.8)
	same({ slab:number("seed"), ramp:number("seed"), objects.of_kind("banner")[1]:text("motto") }, { 7, 0, "onward" })
	same({ near:moves(), slab:moves(), player:moves() }, { { "jab" }, {}, { "attack", "dodge" } })
	local flat, tilted = space.cast(X * 20 + Y * 9, X * 20 - Y, 0), space.cast(X * 30 - Z + Y * 9, X * 30 - Z - Y, 0)
	assert(flat and tilted and flat.object == slab and tilted.object == ramp, "objects")
	about(flat.at, 20, 0.2, 0)
	about(tilted.normal, 0, 0.866, 0.5)
	return true
end

function claims.casting()
	local wall, body = space.cast(Y, Y - Z * 20, 0.5, player), space.cast(Y, Y + X * 20, 0, player)
	local own, ground = space.cast(Y, Y + X * 20, 0), space.cast(Y, Z * 8 - Y, 0, player)
	assert(wall and body and own and ground and not space.cast(Y, Y + Z * 20, 0, player), "contacts")
	same({ wall.object, body.object, own.object, ground.object }, { objects.named("screen"), near, player })
	about(wall.at + wall.normal * wall.distance, 0, 1, -0.5)
	about(body.at + body.normal, 0.6, 1, 0)
	about(ground.at + ground.normal, 0, 1, 4)
	return true
end

function claims.pushing(tick: number)
	if tick == 1 then
		assert(player:is_on_ground() and near:is_on_ground() and not plate:is_on_ground(), "standing")
		player:push(vector.create(0, 10, 2))
		near:push(X * 6)
	elseif tick == 16 then
		assert(not player:is_on_ground(), "in the air")
		about(player:velocity(), 0, 5, 2)
		about(objects.velocities({ plate })[1], 0, 0, 0)
	elseif tick == 31 then
		about(player:position(), 0, 2.5 - 1 / 12, 1)
	elseif tick == 90 then
		assert(player:is_on_ground(), "landed")
		about(near:position(), 2.95, 0, 0)
	end
	return tick == 90
end

function claims.sheltering(tick: number)
	if tick == 1 then
		local menu = menus.Menu.new("bag", "", { menus.Item.new("one", ""), menus.Item.new("two", "") })
		menu.items[2].icon, menu.columns, menu.shelters = "badge", 2, true
		menus.show(player, menu)
	elseif tick == 2 or tick == 20 then
		assert(player:is_sheltered() and not near:is_sheltered() and health(player) == 100, "sheltered")
		if tick == 20 then
			menus.close(player)
		end
		near:strike(player, 10, "club")
		player:drain(5)
	elseif tick == 21 then
		same({ health(player), player:is_sheltered() }, { 85, false })
	end
	return tick == 21
end

function claims.viewing(tick: number)
	local camera = nf.camera
	local eye, aim = assert(camera.eye(player), "eye"), camera.aim(player, 9)
	if tick == 1 then
		same(camera.eye(near), nil)
		about(eye.origin + eye.direction * 5, 0, 1.55, 0)
		camera.set(player, { distance = 2, pitch = 0, field_of_view = 70 })
		camera.set(player, { offset = vector.create(-1, 0.45, 0) })
	elseif tick == 2 then
		about(eye.origin, -1, 2, 2)
		about(assert(aim, "aim").at, -1, 2, -4.9)
		same(camera.aim(player, 6), nil)
		camera.set(player, { distance = 4 }, 1)
	elseif tick == 32 then
		about(eye.origin, -1, 2, 3)
	elseif tick == 62 then
		camera.set(player, { follow = far, distance = 1 })
	elseif tick == 63 then
		about(eye.origin, -1, 2, -9)
		camera.reset(player)
		camera.set(player, { first_person = true, pitch_limits = { 45, 45 } })
	elseif tick == 64 then
		about(eye.origin, 0, 1.656, 0)
		about(assert(aim, "aim").at, 0, 0, -1.656)
		camera.shake(player, 0.5, 10)
		camera.shake(near, 1, 10)
	end
	return tick == 64
end

function claims.showing()
	local hud = nf.hud
	local marks = { hud.rectangle({ foes = true, size = { 4, 4 } }), hud.line({ to = { 3, 4 }, object = near }) }
	local column = hud.column({}, { hud.text("COINS"), hud.bar({ fill = 0.25 }), hud.map({ size = { 99, 99 } }, marks) })
	hud.show(player, "panel", hud.row({ anchor = "Left", offset = { 8, 0 }, crops = true }, { hud.image("badge"), column }))
	hud.set_hidden(player, "base:title", true)
	hud.set_hidden(player, "base:room", true)
	hud.set_hidden(player, "base:room", false)
	hud.show_label("kept", { object = near }, hud.text("NEAR"))
	hud.show_label("taken down", { object = near }, hud.text("GONE"))
	hud.hide_label("taken down")
	hud.show_label("orphan", { object = far }, hud.text("GONE"))
	far:remove()
	hud.show_label("", { at = Y, seconds = 0.2 }, hud.text("GONE"))
	hud.show_label("private", { object = near, player = near }, hud.text("GONE"))
	return true
end

function claims.weather()
	nf.environment.set_number("moon.brightness", 99)
	nf.environment.reset()
	nf.environment.set({ sky = { color = "#401010" } })
	nf.environment.set({ fog = { ["end"] = 12 } }, 1)
	nf.environment.set_text("sound.music", "base:hum", 3)
	return true
end

function claims.dressing(tick: number)
	if tick == 1 then
		assert(player:has_part("sword") and not near:has_part("sword"), "parts")
		assert(player:has_socket("sword") and not near:has_socket("sword"), "sockets")
		assert(player:has_clip("swing") and not player:has_clip("dance"), "clips")
		objects.spawn("banner", Z * 9, 0):attach(player, "sword", Y)
		local dropped = objects.spawn("banner", Z * 9, 0)
		dropped:attach(near, "")
		dropped:detach()
		objects.spawn("banner", Z * 9, 0):attach(far, "")
		far:remove()
		player:place(Z, 0)
		player:show_part("cape", false)
		player:tint_part("head", "#ff0000")
		player:tint_part("hem", "#00ff00")
		player:tint_part("hem", nil)
		player:play_clip("dodge")
		player:stop_clip()
		player:loop_clip("swing", 2)
		nf.looks.emit(Y, { color = "#ff8040", count = 9 })
		return false
	end
	local banners = objects.of_kind("banner")
	same({ #banners, banners[1]:holder(), banners[2]:holder() }, { 2, player })
	same(objects.positions(banners), { Z, near:position() })
	return true
end

function claims.storing(tick: number)
	local storage = nf.storage
	if tick == 1 then
		same(storage.get("best"), nil)
		storage.set("best", 7)
		storage.set("names", { "one", "two" })
		storage.set("spare", true)
		storage.set("spare", nil)
	end
	same({ storage.get("best"), storage.get("names"), storage.get("spare") }, { 7, { "one", "two" } })
	return tick == 30
end

function claims.travelling(tick: number)
	local run = nf.run
	local moment = `{run.journeys()} {tick}`
	same(run.is_leaving(), moment == "0 22" or moment == "1 21" or moment == "2 43")
	same(run.has_arrived(), moment == "1 1" or moment == "2 23" or moment == "3 1")
	if moment == "0 1" then
		run.travel("yonder", "back-door")
	elseif moment == "0 2" then
		assert(string.find(run.travel_error() or "", "it has no start"), "the reason")
		same(run.room(), "prover:yard")
		player:drain(30)
		near:drain(1)
		story.set_flags("paid")
		objects.spawn("banner", player:position(), 0):attach(player, "")
		state.numbers[1] = 5
		run.travel("yonder", "side-door")
	elseif moment == "1 1" then
		same({ run.room(), run.total_ticks(), health(player), health(near) }, { "prover:yonder", 23, 70, 10 })
		same({ story.holds("paid"), objects.of_kind("banner")[1]:holder() }, { true, player })
		about(player:position(), 7, 0, 3)
		state.numbers[1] += 1
		run.travel("prover:yard")
	elseif moment == "2 23" then
		same({ health(near), state.numbers, #objects.of_kind("banner") }, { 3, { 6 }, 1 })
		run.travel_afresh("yard")
	elseif moment == "3 1" then
		same({ health(near), health(player), run.total_ticks() }, { 4, 70, 65 })
	end
	return moment == "3 1"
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
