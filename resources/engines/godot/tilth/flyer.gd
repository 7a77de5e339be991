extends Camera3D
## Looks round while the right mouse button is down. Shift is faster.

const METRES_PER_SECOND := 12.0
const RADIANS_PER_PIXEL := 0.003


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and Input.is_mouse_button_pressed(MOUSE_BUTTON_RIGHT):
		rotation.y -= motion.relative.x * RADIANS_PER_PIXEL
		rotation.x = clampf(rotation.x - motion.relative.y * RADIANS_PER_PIXEL, -1.55, 1.55)


func _process(delta: float) -> void:
	var way := Vector3(_axis(KEY_A, KEY_D), _axis(KEY_Q, KEY_E), _axis(KEY_W, KEY_S))
	var haste := 8.0 if Input.is_physical_key_pressed(KEY_SHIFT) else 1.0
	position += basis * way * METRES_PER_SECOND * haste * delta


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
