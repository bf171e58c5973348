-- Tasks: coroutines that the game's clock wakes.
local nf, sdk = ...

nf.task = {}

-- Counted here and not read from the run, since a mod that has been stopped misses ticks.
local now = 0
-- By tick: the tasks that wake then, in the order in which they began to wait.
local due = {}
-- Each task that hasn't ended or been cancelled.
local live = {}

local function resume(thread: thread, ...: any)
	local is_well, ticks = coroutine.resume(thread, ...)
	if not is_well then
		sdk.fail(ticks, thread)
	elseif coroutine.status(thread) == "dead" then
		live[thread] = nil
	elseif live[thread] then
		local tick = now + if type(ticks) == "number" and ticks > 1 then math.round(ticks) else 1
		due[tick] = due[tick] or {}
		table.insert(due[tick], thread)
	end
end

function sdk.has_tasks(): boolean
	return next(due) ~= nil and next(live) ~= nil
end

function sdk.wake_tasks()
	now += 1
	local threads = due[now]
	if threads then
		due[now] = nil
		for _, thread in threads do
			if live[thread] then
				resume(thread)
			end
		end
	end
end

--- Runs `work` at once, with these arguments, until it first waits. A waiting task goes on before `tick` is called.
--- It survives a save and a rewind, but not an edit or an update: start it again in `reload`.
function nf.task.spawn<A...>(work: (A...) -> ...any, ...: A...): thread
	if type(work) ~= "function" then
		error("`task.spawn` takes a function; give its arguments after it, as in `task.spawn(hunt, foe)`")
	end
	local thread = coroutine.create(work)
	live[thread] = true
	resume(thread, ...)
	return thread
end

--- In a task: waits this many seconds, to the nearest tick, and at least until the next.
function nf.task.wait(seconds: number?)
	if not live[coroutine.running()] then
		-- A task that has cancelled itself ends here.
		if live[coroutine.running()] == nil then
			error("only a task can wait; put this in `task.spawn(function() ... end)`")
		end
		live[coroutine.running()] = nil
	elseif seconds ~= nil and (type(seconds) ~= "number" or seconds ~= seconds) then
		error("`task.wait` takes a number of seconds")
	end
	coroutine.yield((seconds or 0) * 60)
end

--- In a task: waits until `holds` gives something true, and gives that. It asks at once, and then in each tick.
function nf.task.wait_until<T>(holds: () -> T): T
	local answer = holds()
	while not answer do
		nf.task.wait()
		answer = holds()
	end
	return answer
end

--- Ends a task. One that is running ends when it next waits.
function nf.task.cancel(thread: thread)
	if live[thread] and coroutine.status(thread) == "suspended" then
		live[thread] = nil
		coroutine.close(thread)
	elseif live[thread] then
		live[thread] = false
	end
end
