#pragma once

#include "project/NodeKinds.h"

// What the Add menu offers of the kinds that have more than their defaults to offer. Positions are from where
// they arrive.
namespace tilth {

std::vector<Offer> stampOffers();
std::vector<Offer> splineOffers();
std::vector<Offer> scatterOffers();
std::vector<Offer> speciesOffers();
std::vector<Offer> groundMaterialOffers();
std::vector<Offer> maskOffers();
std::vector<Offer> entityOffers();
std::vector<Offer> lightOffers();
std::vector<Offer> emitterOffers();
std::vector<Offer> pointMassOffers();

} // namespace tilth
