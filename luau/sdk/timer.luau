-- Waiting, by the game's clock.
local nf, sdk = ...
local ticks = sdk.host.run.ticks

local Timer, timer_class = sdk.class("Timer", "due")
nf.Timer = {}

--- A timer that isn't set. Unlike a task, one that is kept in the state outlasts an edit or an update.
function nf.Timer.new(): Timer
	return setmetatable({}, timer_class)
end

--- One that rings this many seconds from now, to the nearest tick.
function nf.Timer.after(seconds: number): Timer
	return setmetatable({ due = ticks() + math.max(math.round(seconds * 60), 0) }, timer_class)
end

--- True once, when its time has come. Then it is no longer set.
function Timer.rings(self: Timer): boolean
	local rings = self.due ~= nil and self.due <= ticks()
	if rings then
		self.due = nil
	end
	return rings
end

--- True once every so many seconds, if it is asked in each tick. It sets itself.
function Timer.rings_every(self: Timer, seconds: number): boolean
	local rings = self:rings()
	self.due = self.due or nf.Timer.after(seconds).due
	return rings
end

--- Whether it is set for a time that is still to come.
function Timer.is_running(self: Timer): boolean
	return self.due ~= nil and self.due > ticks()
end

--- Seconds until it rings; 0 if it is due, or isn't set.
function Timer.seconds_left(self: Timer): number
	return math.max((self.due or 0) - ticks(), 0) / 60
end
