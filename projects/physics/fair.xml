<scene version="2">
  <!-- One of each: a flag, a swing, a net, a jelly, a liquid, a ragdoll, a paddle on a motor, and a vehicle to drive. -->
  <camera name="view" position="4,7,19" rotation="-17,10,0"/>
  <terrain columns="257" rows="257" cell="1">
    <perlin name="noise" seed="3" scale="90" height="7" octaves="3"/>
    <spline name="green" points="-14,0 14,0" width="18" bank="12" heights="0 0" opacity="0"/>
  </terrain>
  <bands><band name="grass" colour="#7fa34a"/></bands>
  <water name="pond" level="-1.5"/>
  <wind name="wind" velocity="7,0,2"/>
  <entity name="pole" shape="cylinder" size="0.1,5,0.1" position="-8,2.5,0"/>
  <cloth name="flag" position="-6.9,4.2,0" height="1.3" pins="left" segments="20" mass="0.5"/>
  <entity name="beam" shape="box" size="3,0.2,0.2" position="-3,5,0" colour="#8a6a48"/>
  <rope name="rope" position="-3,4.9,0" end="2,-2,0" length="2.83" segments="24" pins="start" tied-to="crate"/>
  <entity name="crate" shape="box" size="0.7" mass="30" position="-1,2.55,0" colour="#c98f4e"/>
  <cloth name="net" position="2.5,1.5,0" rotation="90,0,0" segments="16" pins="left right" colour="#e8e2d0"/>
  <entity name="ball" shape="sphere" size="0.6" mass="3" position="2.5,4,0" colour="#d55e00"/>
  <jelly name="jelly" position="5.5,3,1" rotation="25,0,15" segments="5"/>
  <liquid name="splash" position="-4,2,4" size="0.7" segments="7"/>
  <entity name="doll" model="figure" mass="70" ragdoll="true" position="0,1,5" rotation="15,160,0"/>
  <entity name="paddle" shape="box" size="3,0.5,0.15" mass="20" position="6,0.4,5" colour="#0072b2"/>
  <joint name="motor" from="paddle" position="6,0.4,5" motor-speed="60" motor-force="500"/>
  <vehicle name="car" position="10,1,0"/>
</scene>
