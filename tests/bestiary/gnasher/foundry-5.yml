name: Mire Gnasher
type: npc
system:
  abilities:
    str: {value: 16, proficient: 0}
    dex: {value: 12, proficient: 0}
    con: {value: 14, proficient: 1}
    int: {value: 5, proficient: 0}
    wis: {value: 10, proficient: 0}
    cha: {value: 7, proficient: 0}
  attributes:
    ac: {calc: default}
    hp: {value: 20, max: 39}
  details:
    cr: 2
    type: {value: monstrosity}
  traits:
    size: med
    dv:
      value: [fire]
    dr:
      value: [cold, bludgeoning, piercing, slashing]
      bypasses: [mgc, sil]
    di:
      value: [acid]
    ci:
      value: [poisoned, prone]
items:
- name: Bark Coat
  type: equipment
  system:
    equipped: true
    armor: {value: 11}
    type: {value: light}
- name: Shield
  type: equipment
  system:
    equipped: true
    armor: {value: 2}
    type: {value: shield}
- name: Pack Tactics
  type: feat
  system:
    description: {value: <p>The gnasher has advantage on its attack rolls when a packmate stands next to its target.</p>}
- name: Reed Breather
  type: feat
  system:
    description: {value: '<p>The gnasher can lie under still water for a day, breathing through a reed.</p>'}
- name: Multiattack
  type: feat
  system:
    description: {value: '<p>The [[lookup @name lowercase]] makes one [[/item Bite]] attack and two [[/item .claw0001]]
        attacks.</p>'}
- name: Bite
  type: weapon
  system:
    description: {value: '<p>[[/attack extended]]. [[/damage average extended]].</p>'}
    type: {value: natural}
    damage:
      base:
        number: 1
        denomination: 8
        types: [piercing]
    activities:
      a:
        type: attack
        activation: {type: action}
        damage:
          includeBase: true
          parts:
          - number: 1
            denomination: 6
            types: [acid]
- _id: claw0001
  name: Claw
  type: weapon
  system:
    description: {value: '<p>[[/attack extended]]. [[/damage average extended]]. The target makes a [[/save format=long]]
        or is &amp;Reference[Prone apply=false].</p>'}
    type: {value: natural}
    damage:
      base:
        number: 1
        denomination: 4
        types: [slashing]
    activities:
      a:
        type: attack
        activation: {type: action}
        damage:
          includeBase: true
          parts: []
      b:
        type: save
        save:
          ability: [str]
          dc: {calculation: str}
- name: Sling
  type: weapon
  system:
    description: {value: '<p>[[/attack extended]]. [[/damage average extended]].</p>'}
    type: {value: simpleR}
    damage:
      base:
        number: 1
        denomination: 4
        types: [bludgeoning]
    activities:
      a:
        type: attack
        activation: {type: action}
        damage:
          includeBase: true
          parts: []
- name: Silt Spray
  type: feat
  system:
    description: {value: '<p>Dexterity Saving Throw: DC [[lookup @save.dc.value activity=a]], each creature in a
        [[lookup @target.template.size activity=a]]-foot Cone. Failure: [[/damage average]] damage. Success: Half
        damage.</p>'}
    uses:
      recovery:
      - {period: recharge, formula: '5'}
    activities:
      a:
        type: save
        activation: {type: action}
        save:
          ability: [dex]
          dc: {calculation: con}
        target:
          template: {type: cone, size: '15'}
        damage:
          parts:
          - number: 3
            denomination: 6
            types: [acid]
