<scene version="1">
  <!-- It rings, and settles. -->
  <law name="motion"/>
  <law name="gravity" enabled="false"/>
  <law name="springs"/>
  <law name="drag" parameters="linear=0.2"/>
  <group name="web">
    <point-mass name="m00" position="-4.43876,2.41692,0.31653" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m01" position="-4.29392,3.99452,-0.0606107" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m02" position="-3.81809,6.34647,-0.487368" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m03" position="-4.56598,8.40292,-0.0806795" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m10" position="-1.68526,1.40253,-0.0655354" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m11" position="-1.73415,3.67451,0.534325" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m12" position="-1.51829,5.43671,-0.569465" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m13" position="-1.95031,8.52698,-0.142555" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m20" position="-0.340081,1.90654,-0.565151" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m21" position="-0.33397,3.92547,-0.00502531" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m22" position="-0.320299,5.67704,-0.337463" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m23" position="-0.0484758,7.74774,-0.574212" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m30" position="2.40509,2.06775,0.170753" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m31" position="1.62309,4.59105,0.431936" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m32" position="1.54507,5.79923,0.265781" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m33" position="2.25343,8.52373,-0.0934716" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m40" position="4.39604,2.20437,-0.235958" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m41" position="4.1051,4.45897,0.415437" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m42" position="4.00634,6.1068,-0.558569" velocity="0,0,0" mass="1" radius="0.15"/>
    <point-mass name="m43" position="3.69129,8.35689,-0.102823" velocity="0,0,0" mass="1" radius="0.15"/>
    <spring from="m00" to="m10" length="2" stiffness="20" damping="0.5"/>
    <spring from="m00" to="m01" length="2" stiffness="20" damping="0.5"/>
    <spring from="m00" to="m11" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m01" to="m11" length="2" stiffness="20" damping="0.5"/>
    <spring from="m01" to="m02" length="2" stiffness="20" damping="0.5"/>
    <spring from="m01" to="m12" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m01" to="m10" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m02" to="m12" length="2" stiffness="20" damping="0.5"/>
    <spring from="m02" to="m03" length="2" stiffness="20" damping="0.5"/>
    <spring from="m02" to="m13" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m02" to="m11" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m03" to="m13" length="2" stiffness="20" damping="0.5"/>
    <spring from="m03" to="m12" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m10" to="m20" length="2" stiffness="20" damping="0.5"/>
    <spring from="m10" to="m11" length="2" stiffness="20" damping="0.5"/>
    <spring from="m10" to="m21" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m11" to="m21" length="2" stiffness="20" damping="0.5"/>
    <spring from="m11" to="m12" length="2" stiffness="20" damping="0.5"/>
    <spring from="m11" to="m22" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m11" to="m20" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m12" to="m22" length="2" stiffness="20" damping="0.5"/>
    <spring from="m12" to="m13" length="2" stiffness="20" damping="0.5"/>
    <spring from="m12" to="m23" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m12" to="m21" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m13" to="m23" length="2" stiffness="20" damping="0.5"/>
    <spring from="m13" to="m22" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m20" to="m30" length="2" stiffness="20" damping="0.5"/>
    <spring from="m20" to="m21" length="2" stiffness="20" damping="0.5"/>
    <spring from="m20" to="m31" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m21" to="m31" length="2" stiffness="20" damping="0.5"/>
    <spring from="m21" to="m22" length="2" stiffness="20" damping="0.5"/>
    <spring from="m21" to="m32" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m21" to="m30" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m22" to="m32" length="2" stiffness="20" damping="0.5"/>
    <spring from="m22" to="m23" length="2" stiffness="20" damping="0.5"/>
    <spring from="m22" to="m33" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m22" to="m31" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m23" to="m33" length="2" stiffness="20" damping="0.5"/>
    <spring from="m23" to="m32" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m30" to="m40" length="2" stiffness="20" damping="0.5"/>
    <spring from="m30" to="m31" length="2" stiffness="20" damping="0.5"/>
    <spring from="m30" to="m41" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m31" to="m41" length="2" stiffness="20" damping="0.5"/>
    <spring from="m31" to="m32" length="2" stiffness="20" damping="0.5"/>
    <spring from="m31" to="m42" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m31" to="m40" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m32" to="m42" length="2" stiffness="20" damping="0.5"/>
    <spring from="m32" to="m33" length="2" stiffness="20" damping="0.5"/>
    <spring from="m32" to="m43" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m32" to="m41" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m33" to="m43" length="2" stiffness="20" damping="0.5"/>
    <spring from="m33" to="m42" length="2.82843" stiffness="20" damping="0.5"/>
    <spring from="m40" to="m41" length="2" stiffness="20" damping="0.5"/>
    <spring from="m41" to="m42" length="2" stiffness="20" damping="0.5"/>
    <spring from="m42" to="m43" length="2" stiffness="20" damping="0.5"/>
  </group>
</scene>
