// Ends with: ambiguous selector
package main

import (
	"fmt"
	"reflect"
)

type Engine struct{ power int }

func (engine *Engine) Name() string   { return "engine" }
func (engine *Engine) Start() string  { return engine.Name() + " starts" }
func (engine *Engine) Serial() string { return "E-1" }

type Chassis struct{ *Engine }

func (chassis *Chassis) Weight() int { return 900 }

type Radio struct{}

func (radio *Radio) Serial() string { return "R-2" }
func (radio *Radio) Weight() int    { return 1 }

type Car struct {
	*Chassis
	*Radio
}

func (car *Car) Name() string { return "car" }

func main() {
	car := &Car{&Chassis{&Engine{90}}, &Radio{}}
	fmt.Println(car.Name())
	fmt.Println(car.Start())

	car.power = car.power + 10
	fmt.Println(car.Chassis.Engine.power)

	fmt.Println(car.Serial())

	start := car.Start
	fmt.Println(start())

	fmt.Println(car.Chassis.Weight())
	// car.Weight() would not compile, so this asks whether the compiler has promoted the method.
	if !reflect.ValueOf(car).MethodByName("Weight").IsValid() {
		panic("ambiguous selector")
	}
}
