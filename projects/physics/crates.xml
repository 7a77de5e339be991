<scene version="1">
  <!-- Rigid bodies on a terrain, and a pendulum on a hinge. -->
  <camera name="view" position="6,13,30" rotation="-18,10,0"/>
  <terrain columns="129" rows="129" cell="0.5"><perlin name="noise" seed="3" scale="32" height="3" octaves="3"/></terrain>
  <bands><band name="grass" colour="#7fa34a"/></bands>
  <law name="gravity"/>
  <law name="rigid"/>
  <law name="motion"/>
  <force-field name="earth" kind="gravity" vector="0,-9.81,0"/>
  <entity name="crate-1" shape="box" mass="20" position="1.66476,8,1.25509" rotation="2,70,0" colour="#c98f4e"/>
  <entity name="crate-2" shape="box" mass="20" position="-0.0102138,9.8,0.130856" rotation="80,53,0" colour="#c98f4e"/>
  <entity name="crate-3" shape="box" mass="20" position="1.55016,11.6,-1.19312" rotation="10,1,0" colour="#c98f4e"/>
  <entity name="crate-4" shape="box" mass="20" position="-1.30999,13.4,0.705497" rotation="3,37,0" colour="#c98f4e"/>
  <entity name="crate-5" shape="box" mass="20" position="1.25159,15.2,1.88377" rotation="84,54,0" colour="#c98f4e"/>
  <entity name="crate-6" shape="box" mass="20" position="1.11252,17,-0.411791" rotation="31,85,0" colour="#c98f4e"/>
  <entity name="crate-7" shape="box" mass="20" position="-0.276575,18.8,0.0250055" rotation="77,48,0" colour="#c98f4e"/>
  <entity name="crate-8" shape="box" mass="20" position="-0.429822,20.6,-1.99804" rotation="23,36,0" colour="#c98f4e"/>
  <entity name="crate-9" shape="box" mass="20" position="-1.97247,22.4,-1.91219" rotation="23,41,0" colour="#c98f4e"/>
  <entity name="crate-10" shape="box" mass="20" position="1.13901,24.2,0.280267" rotation="86,89,0" colour="#c98f4e"/>
  <entity name="ball" shape="sphere" size="1.4" mass="10" bounce="0.6" position="0.5,30,0" colour="#d55e00"/>
  <entity name="stone" model="rock" mass="200" position="-4,9,1"/>
  <entity name="arm" shape="box" size="4,0.3,0.3" mass="10" position="8,8,0" colour="#56b4e9"/>
  <joint name="hinge" from="arm" type="hinge" position="6,8,0" rotation="90,0,0"/>
</scene>
