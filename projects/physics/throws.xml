<scene version="1">
  <!-- Equal heights at all times: an apex of 45.87 m, and ranges of 30.58, 61.16 and 91.74 m. -->
  <camera name="view" position="45,30,110" rotation="-4,0,0"/>
  <law name="motion"/>
  <law name="gravity"/>
  <force-field name="earth" kind="gravity" vector="0,-9.81,0"/>
  <point-mass name="slow" position="0,0,0" velocity="5,30,0" mass="1" radius="0.5" colour="#e69f00"/>
  <point-mass name="middle" position="0,0,0" velocity="10,30,0" mass="1" radius="0.5" colour="#56b4e9"/>
  <point-mass name="fast" position="0,0,0" velocity="15,30,0" mass="1" radius="0.5" colour="#009e73"/>
</scene>
