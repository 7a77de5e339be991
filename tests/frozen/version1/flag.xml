<model><geometry><mesh file="flag.obj" scale="2"/></geometry></model>
