<scene version="1">
  <!-- The swinging dies, the angular momentum stays, and the centre moves at 5 m/s. -->
  <camera name="view" position="10,60,20" rotation="-52,0,0"/>
  <law name="motion"/>
  <law name="gravity" enabled="false"/>
  <law name="springs"/>
  <point-mass name="a" position="0,0,0" velocity="0,0,-10" mass="1" radius="0.5"/>
  <point-mass name="b" position="20,0,0" velocity="0,0,0" mass="1" radius="0.5" colour="#56b4e9"/>
  <spring from="a" to="b" length="10" stiffness="100" damping="10"/>
</scene>
