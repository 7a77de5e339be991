<scene version="1">
  <!-- 10 m in 10 s. -->
  <camera name="view" position="5,4,16" rotation="-14,0,0"/>
  <law name="motion"/>
  <law name="gravity" enabled="false"/>
  <point-mass name="ball" position="0,0,0" velocity="1,0,0" mass="1"/>
</scene>
