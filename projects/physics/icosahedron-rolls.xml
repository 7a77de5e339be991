<scene version="1">
  <!-- With grip it rolls down the slope. -->
  <camera name="view" position="40,10,130" rotation="-12,0,0"/>
  <entity name="slope" shape="box" size="400,20,200" position="-4.22618,-9.06308,0" rotation="0,0,-25" colour="#9db47a"/>
  <physics step="0.0005"/>
  <law name="motion"/>
  <law name="gravity"/>
  <law name="springs"/>
  <law name="contact" parameters="hardness=100000 damping=200 friction=0.25"/>
  <force-field name="earth" kind="gravity" vector="0,-9.81,0"/>
  <group name="icosahedron" position="0,6,0">
    <point-mass name="centre" position="0,0,0" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c0" position="-0.18566,-2.59336,-4.20689" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c1" position="-2.89377,-4.01049,0" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c2" position="-4.19615,0.300404,-2.6" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c3" position="-0.18566,-2.59336,4.20689" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c4" position="-2.29296,4.38181,0" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c5" position="4.19615,-0.300404,-2.6" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c6" position="0.18566,2.59336,-4.20689" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c7" position="2.29296,-4.38181,0" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c8" position="-4.19615,0.300404,2.6" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c9" position="0.18566,2.59336,4.20689" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c10" position="2.89377,4.01049,0" velocity="0,0,0" mass="100" radius="0"/>
    <point-mass name="c11" position="4.19615,-0.300404,2.6" velocity="0,0,0" mass="100" radius="0"/>
    <spring from="centre" to="c0" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c1" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c2" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c3" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c4" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c5" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c6" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c7" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c8" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c9" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c10" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="centre" to="c11" length="4.94549" stiffness="500000" damping="300"/>
    <spring from="c0" to="c1" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c0" to="c2" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c0" to="c5" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c0" to="c6" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c0" to="c7" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c1" to="c2" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c1" to="c3" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c1" to="c7" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c1" to="c8" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c2" to="c4" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c2" to="c6" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c2" to="c8" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c3" to="c7" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c3" to="c8" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c3" to="c9" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c3" to="c11" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c4" to="c6" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c4" to="c8" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c4" to="c9" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c4" to="c10" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c5" to="c6" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c5" to="c7" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c5" to="c10" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c5" to="c11" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c6" to="c10" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c7" to="c11" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c8" to="c9" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c9" to="c10" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c9" to="c11" length="5.2" stiffness="500000" damping="300"/>
    <spring from="c10" to="c11" length="5.2" stiffness="500000" damping="300"/>
    <surface a="c0" b="c1" c="c2"/>
    <surface a="c0" b="c1" c="c7"/>
    <surface a="c0" b="c2" c="c6"/>
    <surface a="c0" b="c5" c="c6"/>
    <surface a="c0" b="c5" c="c7"/>
    <surface a="c1" b="c2" c="c8"/>
    <surface a="c1" b="c3" c="c7"/>
    <surface a="c1" b="c3" c="c8"/>
    <surface a="c2" b="c4" c="c6"/>
    <surface a="c2" b="c4" c="c8"/>
    <surface a="c3" b="c7" c="c11"/>
    <surface a="c3" b="c8" c="c9"/>
    <surface a="c3" b="c9" c="c11"/>
    <surface a="c4" b="c6" c="c10"/>
    <surface a="c4" b="c8" c="c9"/>
    <surface a="c4" b="c9" c="c10"/>
    <surface a="c5" b="c6" c="c10"/>
    <surface a="c5" b="c7" c="c11"/>
    <surface a="c5" b="c10" c="c11"/>
    <surface a="c9" b="c10" c="c11"/>
  </group>
</scene>
