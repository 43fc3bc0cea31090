# Prints where the nodes of the group "gravsim" are at each physics frame, for `gravsim diff`.
# Add it to the project as an autoload. See gravsim-engines(7).
extends Node

var time = 0.0


func _ready():
	print("gravsim:time,body,x,y,z")


func _physics_process(delta):
	for node in get_tree().get_nodes_in_group("gravsim"):
		var at = node.global_transform.origin
		print("gravsim:%.6f,%s,%.6f,%.6f,%.6f" % [time, node.name, at.x, at.y, at.z])
	time += delta
