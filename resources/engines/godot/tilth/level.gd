@tool
extends Node3D
## Builds the level that manifest.json describes, as children of this node, whenever the scene is opened or run.
## They are not saved with the scene, so sending again needs no more than opening it again.

const Land := preload("land.gd")
const Things := preload("things.gd")
const Flyer := preload("flyer.gd")

## Metres. Plants that are further away are not drawn.
@export var plant_range: float = 1500.0
## Fly with the right mouse button and W, A, S, D, Q and E, from the scene's first camera.
@export var has_flying_camera: bool = true


func _ready() -> void:
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://manifest.json"))
	Land.new().build(self, manifest, plant_range)
	var things := Things.new()
	add_child(things)
	things.build(manifest)
	_add_daylight(manifest["sun"])
	if has_flying_camera and not Engine.is_editor_hint():
		_add_flyer(things.first_camera, manifest.get("ground", {}))


func _add_daylight(sun: Dictionary) -> void:
	var light := DirectionalLight3D.new()
	var towards := Things.vector(sun["towards"])
	light.basis = Basis.looking_at(-towards, Vector3.UP if absf(towards.y) < 0.99 else Vector3.FORWARD)
	light.light_energy = sun["energy"]
	light.shadow_enabled = true
	light.directional_shadow_max_distance = 500.0
	add_child(light)

	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.sky_material = ProceduralSkyMaterial.new()
	add_child(world)


func _add_flyer(start: Camera3D, ground: Dictionary) -> void:
	var flyer := Flyer.new()
	add_child(flyer)
	if start:
		flyer.global_transform = start.global_transform.orthonormalized()
		flyer.fov = start.fov
	else:
		var width: float = ground.get("width_m", 20.0)
		var top: float = ground.get("max_m", 0.0)
		flyer.look_at_from_position(Vector3(0.0, top + width / 4.0, width / 2.0), Vector3(0.0, top, 0.0))
	flyer.far = 20000.0
	flyer.make_current()
