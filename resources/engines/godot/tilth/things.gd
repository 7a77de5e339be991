@tool
extends Node3D
## The scene's nodes, with their models, clips, lights, cameras, bodies and joints.

var first_camera: Camera3D
var _spins := {}


static func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


static func pose(entry: Dictionary) -> Transform3D:
	var turn: Array = entry["rotation"]
	return Transform3D(Basis(Quaternion(turn[0], turn[1], turn[2], turn[3]).normalized()), vector(entry["position"]))


static func instance(file: String) -> Node3D:
	return (load("res://" + file) as PackedScene).instantiate() as Node3D


static func meshes(model: Node3D) -> Array[MeshInstance3D]:
	var found: Array[MeshInstance3D] = []
	found.assign(model.find_children("*", "MeshInstance3D", true, false))
	if model is MeshInstance3D:
		found.append(model as MeshInstance3D)
	return found


static func make_solid(model: Node3D) -> void:
	for mesh: MeshInstance3D in meshes(model):
		mesh.create_trimesh_collision()


func build(manifest: Dictionary) -> void:
	var nodes: Array[Node3D] = []
	var is_carried: Array[bool] = []
	var bodies := {}
	for entry: Dictionary in manifest["nodes"]:
		var parent := int(entry["parent"])
		var node := _node_for(entry)
		node.name = String(entry["name"]).validate_node_name()
		node.transform = pose(entry).scaled_local(vector(entry["scale"]))
		(nodes[parent] if parent >= 0 else self).add_child(node, true)
		is_carried.append(entry.has("body") or (parent >= 0 and is_carried[parent]))
		if int(entry["model"]) >= 0:
			_add_model(node, entry, manifest["models"][int(entry["model"])], not is_carried.back())
		var spin := vector(entry.get("spin_deg_s", [0, 0, 0])) * PI / 180.0
		if entry.has("body"):
			bodies[nodes.size()] = _add_body(node, entry["body"], spin)
		elif spin != Vector3.ZERO:
			_spins[node] = spin
		nodes.append(node)
	for entry: Dictionary in manifest["joints"]:
		_add_joint(entry, bodies)


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		return
	for node: Node3D in _spins:
		var spin: Vector3 = _spins[node]
		node.rotate_object_local(spin.normalized(), spin.length() * delta)


func _node_for(entry: Dictionary) -> Node3D:
	if entry.has("camera"):
		var camera := Camera3D.new()
		camera.fov = entry["camera"]["fov_deg"]
		camera.far = 20000.0
		if entry["camera"]["ortho_height_m"] > 0:
			camera.projection = Camera3D.PROJECTION_ORTHOGONAL
			camera.size = entry["camera"]["ortho_height_m"]
		first_camera = first_camera if first_camera else camera
		return camera
	if not entry.has("light"):
		return Node3D.new()
	var settings: Dictionary = entry["light"]
	var light: Light3D
	if settings["range_m"] > 0:
		light = OmniLight3D.new()
		light.set_param(Light3D.PARAM_RANGE, settings["range_m"])
	else:
		light = DirectionalLight3D.new()
	var colour := vector(settings["colour"])
	light.light_color = Color(colour.x, colour.y, colour.z).linear_to_srgb()
	light.light_energy = settings["energy"]
	return light


func _add_model(node: Node3D, entry: Dictionary, about: Dictionary, is_solid: bool) -> void:
	var model := instance(about["file"])
	model.scale = vector(entry["model_scale"])
	node.add_child(model)
	if Engine.is_editor_hint():
		return
	if is_solid:
		make_solid(model)
	if int(entry["clip"]) < 0:
		return
	var wanted := _letters_of(about["clips"][int(entry["clip"])])
	for player: AnimationPlayer in model.find_children("*", "AnimationPlayer", true, false):
		for clip: String in player.get_animation_list():
			if _letters_of(clip) == wanted:
				player.get_animation(clip).loop_mode = Animation.LOOP_LINEAR if entry["loops"] else Animation.LOOP_NONE
				player.play(clip)


## The importer drops some signs from a clip's name, and words that ask for a loop.
func _letters_of(clip: String) -> String:
	return RegEx.create_from_string("(?i)[^\\p{L}\\p{N}]|loop|cycle").sub(clip, "", true)


func _shape_for(settings: Dictionary) -> Shape3D:
	var size := vector(settings["size"])
	var points := PackedVector3Array()
	match settings["shape"]:
		"sphere":
			var sphere := SphereShape3D.new()
			sphere.radius = size[size.max_axis_index()] / 2.0
			return sphere
		"cylinder":
			var cylinder := CylinderShape3D.new()
			cylinder.radius = size.x / 2.0
			cylinder.height = size.y
			return cylinder
	var numbers: Array = settings["hull"]
	for at: int in range(0, numbers.size(), 3):
		points.append(vector(numbers.slice(at, at + 3)))
	if points.is_empty():
		var box := BoxShape3D.new()
		box.size = size
		return box
	var hull := ConvexPolygonShape3D.new()
	hull.points = points
	return hull


## A body cannot be scaled, so it stands at the top and the node goes within it.
func _add_body(node: Node3D, settings: Dictionary, spin: Vector3) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.name = String(node.name) + " body"
	body.transform = pose(settings)
	body.mass = settings["mass"]
	body.linear_velocity = vector(settings["velocity"])
	body.angular_velocity = body.basis * spin
	body.physics_material_override = PhysicsMaterial.new()
	body.physics_material_override.friction = settings["friction"]
	body.physics_material_override.bounce = settings["bounce"]
	var collider := CollisionShape3D.new()
	collider.shape = _shape_for(settings)
	body.add_child(collider)
	add_child(body, true)
	node.reparent(body)
	return body


## Tilth's axis is Y. A hinge turns about Z here, and a slider runs along X.
func _add_joint(entry: Dictionary, bodies: Dictionary) -> void:
	var joint: Joint3D
	var turn := Basis.IDENTITY
	match entry["type"]:
		"ball":
			joint = PinJoint3D.new()
		"hinge":
			joint = HingeJoint3D.new()
			turn = Basis(Vector3.RIGHT, -PI / 2.0)
		"slider":
			var slider := SliderJoint3D.new()
			slider.set_param(SliderJoint3D.PARAM_LINEAR_LIMIT_LOWER, -1024.0)
			slider.set_param(SliderJoint3D.PARAM_LINEAR_LIMIT_UPPER, 1024.0)
			joint = slider
			turn = Basis(Vector3.BACK, PI / 2.0)
		_:
			joint = Generic6DOFJoint3D.new()
	joint.name = String(entry["name"]).validate_node_name()
	joint.transform = pose(entry) * Transform3D(turn, Vector3.ZERO)
	add_child(joint, true)
	joint.node_a = joint.get_path_to(bodies[int(entry["first"])])
	if int(entry["second"]) >= 0:
		joint.node_b = joint.get_path_to(bodies[int(entry["second"])])
