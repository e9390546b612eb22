@tool
extends RefCounted
## Spreads jobs over physics frames, first come first served. Each frame runs at least one.

var _jobs: Array[Callable] = []
var _frame := -1
var _spent_usec := 0


func add(job: Callable) -> void:
	_jobs.append(job)


func has(job: Callable) -> bool:
	return job in _jobs


func is_empty() -> bool:
	return _jobs.is_empty()


func remove(job: Callable) -> void:
	_jobs.erase(job)


## Runs jobs until they have taken this long in this frame, over all calls.
func run(budget_msec: float) -> void:
	if _frame != Engine.get_physics_frames():
		_frame = Engine.get_physics_frames()
		_spent_usec = 0
	while _jobs and _spent_usec <= maxf(budget_msec, 0) * 1000:
		var began := Time.get_ticks_usec()
		var job: Callable = _jobs.pop_front()
		job.call()
		_spent_usec += Time.get_ticks_usec() - began + 1
