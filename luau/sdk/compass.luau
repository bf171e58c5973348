-- Directions over the ground, and chance.
local nf = ...

--- The level direction, of length 1, that a yaw in degrees faces. 0 is north and 90 is west.
function nf.heading(yaw: number): vector
	return vector.create(-math.sin(math.rad(yaw)), 0, -math.cos(math.rad(yaw)))
end

--- The yaw, in degrees from -180 to 180, that faces along `direction`.
function nf.yaw_of(direction: vector): number
	return math.deg(math.atan2(-direction.x, -direction.z))
end

nf.random = {}

--- A number from `low` up to `high`. Like `math.random`, it follows from the run's seed.
function nf.random.number(low: number, high: number): number
	return low + math.random() * (high - low)
end

--- True this share of the time, from 0 to 1.
function nf.random.chance(share: number): boolean
	return math.random() < share
end

--- One of `choices`, if there are any.
function nf.random.pick<T>(choices: { T }): T?
	return if #choices > 0 then choices[math.random(#choices)] else nil
end

--- A level direction, of length 1.
function nf.random.direction(): vector
	return nf.heading(math.random() * 360)
end
