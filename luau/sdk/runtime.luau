-- Running `main.luau`, and calling what it returns.
local nf, sdk = ...
local host = sdk.host

--- Called before the first tick in each room, when the players first come there. It is a task, so it can wait.
--: Mod.start: (() -> ())?
--- Called 60 times a second, after bodies have moved and hits have landed.
--: Mod.tick: (() -> ())?
--- Called for each hit before it lands. It gives the damage, `false` to cancel the hit, or nothing to leave it.
--: Mod.alter: ((hit: Hit) -> (number | boolean)?)?
--- Called in place of `start` when only the state has been kept, as after an edit or an update, so that tasks can be
--- started again. `saved_by` is the mod's version that saved the state, if that was another. It is a task too.
--: Mod.reload: ((saved_by: string?) -> ())?
local CALLBACKS = { "start", "tick", "alter", "reload" }

local main = nil
local saved_by = nil

local function run_main()
	math.randomseed(host.run.seed() // 2 ^ 33)
	local returned = sdk.load_script("main.luau")
	if type(returned) ~= "table" then
		error("`main.luau` must end by returning a table of its functions, as in `return mod`")
	end
	for name, value in returned do
		local meant = type(name) == "string" and host.sources.nearest(name, CALLBACKS)
		if meant == name and type(value) ~= "function" then
			error(`the \`{name}\` that \`main.luau\` returns must be a function`)
		elseif meant and type(value) == "function" and returned[meant] == nil then
			print(`the game never calls \`{name}\`, which \`main.luau\` returns; did you mean \`{meant}\`?`)
		end
	end
	for _, name in CALLBACKS do
		if returned[name] == nil and rawget(sdk.globals_of["main.luau"], name) then
			print(`the game never calls the global \`{name}\`; did you mean \`function mod.{name}\`?`)
		end
	end
	if not (returned.start or returned.tick or returned.alter or returned.reload) then
		print("`main.luau` returns no `start`, `tick`, `alter` or `reload`, so the game calls nothing in it")
	end
	main = returned
end

-- A script may ask about the world at its top, which is out of reach while the state is loaded. So it runs later.
local function run_main_again()
	run_main()
	if main.reload then
		nf.task.spawn(main.reload, saved_by)
	elseif sdk.kept.has_tasks and not sdk.has_tasks() then
		print("an edit or an update has ended this mod's tasks, and it has no `reload` to start them again")
	end
end

function sdk.start()
	sdk.unpack(0)
	run_main()
	if main.start then
		nf.task.spawn(main.start)
	end
	sdk.kept.has_tasks = sdk.has_tasks()
end

function sdk.load(bytes: string)
	saved_by = host.run.saved_by()
	sdk.take_up(bytes)
end

function sdk.alter()
	sdk.unpack(1)
	if not main then
		run_main_again()
	end
	if not main.alter then
		return
	end
	for place, hit in host.incoming.hits() do
		local damage = main.alter(table.freeze(hit))
		if damage ~= nil and damage ~= false and type(damage) ~= "number" then
			error(`\`alter\` must give a number, \`false\` or nothing, not a {typeof(damage)}`)
		elseif damage ~= nil and damage ~= hit.damage then
			host.incoming.set_damage(place - 1, damage or nil)
		end
	end
end

function sdk.tick()
	sdk.unpack(1)
	sdk.wake_tasks()
	if not main then
		run_main_again()
	end
	if main.tick then
		main.tick()
	end
	sdk.pack()
	sdk.kept.has_tasks = sdk.has_tasks()
end

-- Once every file of the SDK has run.
function sdk.seal()
	-- selene: allow(global_usage)
	_G.task = nf.task
	sdk.guard(nf, "nf")
	sdk.guard(sdk.Object, "Object")
end
