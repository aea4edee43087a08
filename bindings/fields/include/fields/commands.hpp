#pragma once

// Joints, and the commands that change a world.

#include "fields/entities.hpp"
#include "foretick/command.hpp"
#include "foretick/snapshot.hpp"

namespace foretick::bindings {

FORETICK_FIELDS(JointLimits, joint_limits, min, max);
FORETICK_FIELDS(JointMotor, joint_motor, speed, max_force);
FORETICK_FIELDS(JointSpring, joint_spring, hertz, damping_ratio, target);
FORETICK_FIELDS(Revolute, revolute, limits, motor, spring);
FORETICK_FIELDS(Prismatic, prismatic, axis, limits, motor, spring);
FORETICK_FIELDS(Wheel, wheel, axis, limits, motor, spring);
FORETICK_FIELDS(Distance, distance, length, limits, motor, spring);
FORETICK_FIELDS(Weld, weld, spring);
FORETICK_FIELDS(Drive, drive, max_force, max_torque, velocity, angular_velocity, target, spring);
FORETICK_FIELDS(Pulley, pulley, over_a, over_b, ratio, length);
FORETICK_FIELDS(Gear, gear, ratio, carrier);
FORETICK_FIELDS(JointSpec, joint, id, name, user_data, a, b, anchor, anchor_a, anchor_b,
                reference_angle, collide, break_force, break_torque, kind);

FORETICK_FIELDS(Withdraw, withdraw);
FORETICK_FIELDS(Spawn, spawn, entity);
FORETICK_FIELDS(Destroy, destroy, id);
FORETICK_FIELDS(SetPosition, set_position, id, position);
FORETICK_FIELDS(SetVelocity, set_velocity, id, velocity);
FORETICK_FIELDS(SetAngle, set_angle, id, angle);
FORETICK_FIELDS(SetAngularVelocity, set_angular_velocity, id, angular_velocity);
FORETICK_FIELDS(ApplyImpulse, apply_impulse, id, impulse, point);
FORETICK_FIELDS(ApplyForce, apply_force, id, force, point);
FORETICK_FIELDS(ApplyTorque, apply_torque, id, torque);
FORETICK_FIELDS(SetShape, set_shape, id, shape);
FORETICK_FIELDS(SetMaterial, set_material, id, mass, density, restitution, friction,
                rolling_resistance, surface_speed);
FORETICK_FIELDS(SetFilter, set_filter, id, layer, collides_with, group, collidable);
FORETICK_FIELDS(Carve, carve, id, center, radius);
FORETICK_FIELDS(Fill, fill, id, center, radius);
FORETICK_FIELDS(SetInput, set_input, id, values);
FORETICK_FIELDS(SetBehaviors, set_behaviors, id, behaviors);
FORETICK_FIELDS(Walk, walk, id, speed);
FORETICK_FIELDS(Jump, jump, id, speed, in_air);
FORETICK_FIELDS(Drop, drop, id);
FORETICK_FIELDS(AddJoint, add_joint, joint);
FORETICK_FIELDS(RemoveJoint, remove_joint, id);
FORETICK_FIELDS(SetJoint, set_joint, id, name, user_data, anchor, anchor_a, anchor_b,
                reference_angle, collide, break_force, break_torque, kind, no_limits, no_motor,
                no_spring, unbreakable);
FORETICK_FIELDS(SetProperties, set_properties, id, motion, gravity_scale, linear_damping,
                angular_damping, fixed_rotation, sensor, one_way, on_hit, lifetime_ms,
                impact_threshold, character, user_data, no_one_way, no_lifetime,
                no_impact_threshold);
FORETICK_FIELDS(Wake, wake, id);
FORETICK_FIELDS(SetGravity, set_gravity, gravity);
FORETICK_FIELDS(Blast, blast, center, radius, impulse, falloff, layers);
FORETICK_FIELDS(KnockBack, knock_back, id, velocity);
FORETICK_FIELDS(CutJump, cut_jump, id, speed);

FORETICK_FIELDS(Command, command, tick, source, sequence, revision, action);
FORETICK_FIELDS(Receipt, receipt, source, sequence, tick);

FORETICK_FIELDS(Snapshot, snapshot, settings, tick, entities, commands, engine_state, joints);

}  // namespace foretick::bindings
